<?xml version="1.0" encoding="UTF-8"?>
<!-- These builds have a repository of their own. They copy from the outer build's instead of downloading again. -->
<settings>
  <profiles>
    <profile>
      <id>outer-build</id>
      <repositories>
        <repository>
          <id>outer-build</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
          <!-- podsim itself must be the one that was just built. -->
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>outer-build</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
        </pluginRepository>
      </pluginRepositories>
    </profile>
    <!-- The outer build's settings are merged with these, and name this profile if it was given -Pbrowser. -->
    <profile>
      <id>browser</id>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>outer-build</activeProfile>
  </activeProfiles>
</settings>
