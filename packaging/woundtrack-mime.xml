<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-woundtrack">
    <comment>Woundtrack characters</comment>
    <sub-class-of type="application/json"/>
    <icon name="woundtrack"/>
    <glob pattern="*.woundtrack"/>
  </mime-type>
</mime-info>
