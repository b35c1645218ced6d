<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>translator-core</artifactId>
  <description>Services in, manifests out. No Git, network or clock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>model</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.pebbletemplates</groupId>
      <artifactId>pebble</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>device</artifactId>
    </dependency>
  </dependencies>
</project>
