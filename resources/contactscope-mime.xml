<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-contactscope-project">
    <comment>Contactscope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="contactscope"/>
    <glob pattern="*.contactscope"/>
  </mime-type>
</mime-info>
