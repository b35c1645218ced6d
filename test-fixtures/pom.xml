<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>test-fixtures</artifactId>
  <description>Git repositories, simulated devices and fault injection for the tests of other modules</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jgit</groupId>
      <artifactId>org.eclipse.jgit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>device</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
