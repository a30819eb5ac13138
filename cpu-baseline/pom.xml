<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nearbench</groupId>
    <artifactId>nearbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cpu-baseline</artifactId>
  <description>The cpu-serial and cpu-parallel backends</description>

  <properties>
    <!-- javac always warns about the incubator module. -->
    <nearbench.strict>false</nearbench.strict>
    <!-- The Vector API needs the optimising compiler. -->
    <nearbench.test.jvm>-XX:+UseSerialGC</nearbench.test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>conformance</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>conformance</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs>
            <arg>--add-modules=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The same tests as a user without the incubator module would run them. -->
            <id>without-simd</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${nearbench.test.jvm} -Dnearbench.test.plain=true</argLine>
              <reportNameSuffix>without-simd</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
