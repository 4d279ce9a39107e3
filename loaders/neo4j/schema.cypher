// `mvso-kg load` runs these first. Run them yourself after a bulk import.
// Every node of ours has the label MVSO, so the constraint cannot clash with others' nodes.
CREATE CONSTRAINT mvso_id IF NOT EXISTS FOR (n:MVSO) REQUIRE n.id IS UNIQUE;
CREATE INDEX mvso_anp_id IF NOT EXISTS FOR (n:ANP) ON (n.id);
CREATE INDEX mvso_anp_key IF NOT EXISTS FOR (n:ANP) ON (n.key);
CREATE INDEX mvso_anp_label IF NOT EXISTS FOR (n:ANP) ON (n.label);
CREATE INDEX mvso_anp_language IF NOT EXISTS FOR (n:ANP) ON (n.language);
CREATE INDEX mvso_subcluster_id IF NOT EXISTS FOR (n:Subcluster) ON (n.id);
CREATE INDEX mvso_noun_cluster_id IF NOT EXISTS FOR (n:NounCluster) ON (n.id);
CREATE INDEX mvso_word_text IF NOT EXISTS FOR (n:Word) ON (n.text);
CALL db.awaitIndexes();
