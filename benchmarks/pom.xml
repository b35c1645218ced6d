<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>benchmarks</artifactId>
  <description>Times the launcher against the bare cost of Git and gNMI</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>cli</artifactId>
    </dependency>
  </dependencies>
</project>
