<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.banditlab.Banditlab</id>
  <name>Banditlab</name>
  <summary>Learn Thompson sampling, and analyse A/B tests</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Watch a bandit learn, change the experiment while it runs, and compare policies over thousands of runs.
      Drop in real counts for an exact verdict, and export charts and reports. Nine short lessons teach the ideas.
    </p>
  </description>
  <launchable type="desktop-id">app.banditlab.Banditlab.desktop</launchable>
  <provides>
    <binary>banditlab</binary>
    <mediatype>application/x-banditlab-project</mediatype>
    <mediatype>application/x-banditlab-lesson</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
