<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nearbench</groupId>
    <artifactId>nearbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spark</artifactId>
  <description>The kNN join and density peaks across machines, on Apache Spark</description>

  <properties>
    <!-- Records carry arrays between machines here, and are never compared. -->
    <nearbench.unchecked>-Xep:ArrayRecordComponent:OFF</nearbench.unchecked>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>cpu-baseline</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The rest goes into the job's jar, and not to users of the library. -->
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>cuda-backend</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>opencl-backend</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>reports</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <outputFile>${project.build.directory}/nearbench-spark.jar</outputFile>
          <!-- Spark brings Jackson, and the job draws no chart. -->
          <artifactSet>
            <includes>
              <include>dev.nearbench:*</include>
              <include>org.jcuda:*</include>
              <include>org.jocl:*</include>
              <include>net.java.dev.jna:*</include>
              <include>info.picocli:*</include>
            </includes>
          </artifactSet>
          <filters>
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/MANIFEST.MF</exclude>
                <exclude>META-INF/versions/**</exclude>
              </excludes>
            </filter>
          </filters>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <mainClass>dev.nearbench.spark.internal.job.Job</mainClass>
            </transformer>
          </transformers>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
