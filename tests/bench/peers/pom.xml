<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars of Checker.java. The benchmark gives the version. Maven builds nothing here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>thence</groupId>
  <artifactId>checker</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.languagetool</groupId>
      <artifactId>language-en</artifactId>
      <version>${languagetool}</version>
    </dependency>
  </dependencies>
</project>
