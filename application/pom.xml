<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.configtranslator</groupId>
    <artifactId>config-translator</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>application</artifactId>
  <description>Commands and queries over the Git repositories</description>

  <dependencies>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>translator-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>reconciler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>git-sync</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>test-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>gnmi-southbound</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.configtranslator</groupId>
      <artifactId>reconciler</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Shares GitFleetFixture. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven resolves this jar also with -Dmaven.test.skip, which the launcher uses. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
