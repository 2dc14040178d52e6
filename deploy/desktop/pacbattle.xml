<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pacbattle-replay">
    <comment>Pacbattle replay</comment>
    <icon name="pacbattle"/>
    <magic priority="80">
      <match type="string" offset="0" value="\x89PACREP\n"/>
    </magic>
    <!-- Other games use this ending too, so their claim to it comes first. -->
    <glob pattern="*.replay" weight="40"/>
  </mime-type>
</mime-info>
