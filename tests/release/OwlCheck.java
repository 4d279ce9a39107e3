import java.io.File;
import java.util.Arrays;
import org.semanticweb.HermiT.ReasonerFactory;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.formats.TurtleDocumentFormat;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/**
 * OwlCheck EXPORT FOLDER FILE...
 *
 * Saves EXPORT in FOLDER as an editor would, and prints what is wrong with each FILE as OWL 2 DL.
 */
public class OwlCheck {
    public static void main(String[] arguments) throws Exception {
        OWLOntology export = load(arguments[0]);
        export.saveOntology(new TurtleDocumentFormat(), IRI.create(new File(arguments[1], "graph.ttl")));
        export.saveOntology(new RDFXMLDocumentFormat(), IRI.create(new File(arguments[1], "graph.owl")));
        for (String path : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            check(path, load(path));
        }
    }

    static OWLOntology load(String path) throws OWLOntologyCreationException {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        manager.getIRIMappers().add((OWLOntologyIRIMapper) OwlCheck::onDisk);
        return manager.loadOntologyFromOntologyDocument(new File(path));
    }

    static IRI onDisk(IRI imported) {
        if (!"file".equals(imported.getScheme())) {
            throw new IllegalStateException("the import of " + imported + " needs a network");
        }
        return imported;
    }

    static void check(String path, OWLOntology ontology) {
        say(path, "axioms", ontology.getLogicalAxiomCount(Imports.INCLUDED));
        if (ontology.isAnonymous()) {
            say(path, "fault", "no header");
        }
        for (var violation : new OWL2DLProfile().checkOntology(ontology).getViolations()) {
            say(path, "fault", violation);
        }
        var reasoner = new ReasonerFactory().createReasoner(ontology);
        if (!reasoner.isConsistent()) {
            say(path, "fault", "inconsistent");
            return;
        }
        for (var empty : reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom()) {
            say(path, "fault", "unsatisfiable " + empty);
        }
    }

    static void say(String path, String topic, Object text) {
        System.out.println(path + "\t" + topic + "\t" + text.toString().replace('\n', ' '));
    }
}
