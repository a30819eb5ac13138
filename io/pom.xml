<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nearbench</groupId>
    <artifactId>nearbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>io</artifactId>
  <description>Reads files of points, and writes results</description>

  <dependencies>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jhdf</groupId>
      <artifactId>jhdf</artifactId>
      <version>0.10.0</version>
    </dependency>
  </dependencies>
</project>
