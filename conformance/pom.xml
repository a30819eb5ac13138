<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nearbench</groupId>
    <artifactId>nearbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>conformance</artifactId>
  <description>Independent references, and the cases that every backend must pass</description>

  <dependencies>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Shares the JUnit adapter of the conformance suite with the backends. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
