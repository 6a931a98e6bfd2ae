<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.contactscope.Contactscope</id>
  <name>Contactscope</name>
  <summary>Explore face-to-face contact data</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>Open a list of time-stamped contacts and see its activity, causal paths, Markov order and
      reachability. Drag the longest wait and watch the exact answer move, experiment with Human
      Communication Network models, and export figures fit for a journal.</p>
  </description>
  <launchable type="desktop-id">org.contactscope.Contactscope.desktop</launchable>
  <provides>
    <binary>contactscope</binary>
    <binary>contactscope-cli</binary>
    <mediatype>application/x-contactscope-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
