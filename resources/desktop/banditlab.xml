<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-banditlab-project">
    <comment>Banditlab project</comment>
    <sub-class-of type="application/json"/>
    <icon name="banditlab"/>
    <glob pattern="*.banditlab"/>
  </mime-type>
  <mime-type type="application/x-banditlab-lesson">
    <comment>Banditlab lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="banditlab"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
