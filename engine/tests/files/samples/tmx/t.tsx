<tileset name="t" tilewidth="4" tileheight="4" margin="1" spacing="2" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
  <tileoffset x="1" y="-2"/><image source="t.png"/>
  <tile id="2" x="1" y="1" width="9" height="5"><image source="t.png"/>
    <properties><property name="drops" type="list"><item type="object" value="1"/></property></properties>
    <objectgroup><object template="o.tx"/><object width="4" height="2"><ellipse/></object><object><polygon points="0,0 4,0 2,3"/></object></objectgroup>
  </tile>
</tileset>
