<!-- Jena, whose SHACL engine checks ours. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>mvso-kg</groupId>
  <artifactId>jena</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.jena</groupId>
      <artifactId>jena-cmds</artifactId>
      <version>5.6.0</version>
    </dependency>
  </dependencies>
</project>
