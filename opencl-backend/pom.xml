<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nearbench</groupId>
    <artifactId>nearbench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opencl-backend</artifactId>
  <description>The opencl backend, on JOCL</description>

  <dependencies>
    <dependency>
      <groupId>dev.nearbench</groupId>
      <artifactId>gpu-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>2.0.6</version>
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
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
        </configuration>
        <executions>
          <execution>
            <!-- The same tests on a device that allows only small groups. -->
            <id>small-groups</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <environmentVariables>
                <POCL_MAX_WORK_GROUP_SIZE>64</POCL_MAX_WORK_GROUP_SIZE>
              </environmentVariables>
              <test>SmallGroupsCheck</test>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
