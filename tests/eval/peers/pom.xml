<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars that ./peer puts on its class path. Maven builds nothing here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>thence</groupId>
  <artifactId>peers</artifactId>
  <version>1</version>
  <properties>
    <corenlp>4.5.10</corenlp>
  </properties>
  <dependencies>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp}</version>
    </dependency>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp}</version>
      <classifier>models</classifier>
    </dependency>
    <dependency>
      <groupId>com.github.heideltime</groupId>
      <artifactId>heideltime</artifactId>
      <version>2.2.1</version>
    </dependency>
    <dependency>
      <groupId>org.glassfish</groupId>
      <artifactId>jakarta.json</artifactId>
      <version>1.1.6</version>
    </dependency>
    <!-- HeidelTime needs these two, but leaves them to its user. -->
    <dependency>
      <groupId>org.apache.uima</groupId>
      <artifactId>uimaj-core</artifactId>
      <version>2.8.1</version>
    </dependency>
    <dependency>
      <groupId>args4j</groupId>
      <artifactId>args4j</artifactId>
      <version>2.32</version>
    </dependency>
  </dependencies>
</project>
