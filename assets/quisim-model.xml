<?xml version="1.0" encoding="UTF-8"?>
<!--
  Models share *.qml with Qt's text/x-qml, so the contents decide. Qt's weight and priority are 50: a file stays Qt's
  if it has "import Qt", or none of the signs below.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-quisim-model">
    <comment>Quisim model</comment>
    <icon name="quisim"/>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.qml" weight="49"/>
    <magic priority="40">
      <match type="string" offset="0:16000" value="Steering {"/>
      <match type="string" offset="0:16000" value="Pipe { from:"/>
      <match type="string" offset="0:16000" value="Wire { from:"/>
      <match type="string" offset="0:16000" value="Arrive { id:"/>
      <match type="string" offset="0:16000" value="Perform { id:"/>
      <match type="string" offset="0:16000" value="Population { id:"/>
      <match type="string" offset="0:16000" value="Stock { id:"/>
      <match type="string" offset="0:16000" value="Submodel { id:"/>
    </magic>
  </mime-type>
</mime-info>
