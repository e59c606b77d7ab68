<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="tiles.png" width="128" height="112"/>
 <tile id="0"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="3"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="4"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="5"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="6"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="7"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="8"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="9"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="10"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="11"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="12"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="13"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="14"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="15"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="16"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="17"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="18"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="19"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="20"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="21"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="22"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="23"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="24"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="25"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="26"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="27"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="28"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="29"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="30"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="31"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="32"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="33"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="34"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="35"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="36"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="37"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="38"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="39"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="40"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="41"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="42"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="43"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="44"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="45"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="46"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="47" probability="0.15"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="48" probability="0.15"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="49" probability="0.03"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="52" type="bomb"/>
 <tile id="55"><objectgroup draworder="index"><object id="1" type="one_way" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <wangsets>
  <wangset name="cave" type="mixed" tile="46">
   <wangcolor name="rock" color="#8a7790" tile="46" probability="1"/>
   <wangcolor name="air" color="#59d2e8" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1" wangid="1,2,2,2,2,2,2,2"/>
   <wangtile tileid="2" wangid="2,2,2,2,2,2,1,2"/>
   <wangtile tileid="3" wangid="1,2,2,2,2,2,1,2"/>
   <wangtile tileid="4" wangid="1,2,2,2,2,2,1,1"/>
   <wangtile tileid="5" wangid="2,2,1,2,2,2,2,2"/>
   <wangtile tileid="6" wangid="1,2,1,2,2,2,2,2"/>
   <wangtile tileid="7" wangid="1,1,1,2,2,2,2,2"/>
   <wangtile tileid="8" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="9" wangid="1,2,1,2,2,2,1,2"/>
   <wangtile tileid="10" wangid="1,2,1,2,2,2,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,2,2,2,1,2"/>
   <wangtile tileid="12" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="13" wangid="2,2,2,2,1,2,2,2"/>
   <wangtile tileid="14" wangid="1,2,2,2,1,2,2,2"/>
   <wangtile tileid="15" wangid="2,2,2,2,1,2,1,2"/>
   <wangtile tileid="16" wangid="1,2,2,2,1,2,1,2"/>
   <wangtile tileid="17" wangid="1,2,2,2,1,2,1,1"/>
   <wangtile tileid="18" wangid="2,2,1,2,1,2,2,2"/>
   <wangtile tileid="19" wangid="1,2,1,2,1,2,2,2"/>
   <wangtile tileid="20" wangid="1,1,1,2,1,2,2,2"/>
   <wangtile tileid="21" wangid="2,2,1,2,1,2,1,2"/>
   <wangtile tileid="22" wangid="1,2,1,2,1,2,1,2"/>
   <wangtile tileid="23" wangid="1,2,1,2,1,2,1,1"/>
   <wangtile tileid="24" wangid="1,1,1,2,1,2,1,2"/>
   <wangtile tileid="25" wangid="1,1,1,2,1,2,1,1"/>
   <wangtile tileid="26" wangid="2,2,2,2,1,1,1,2"/>
   <wangtile tileid="27" wangid="1,2,2,2,1,1,1,2"/>
   <wangtile tileid="28" wangid="1,2,2,2,1,1,1,1"/>
   <wangtile tileid="29" wangid="2,2,1,2,1,1,1,2"/>
   <wangtile tileid="30" wangid="1,2,1,2,1,1,1,2"/>
   <wangtile tileid="31" wangid="1,2,1,2,1,1,1,1"/>
   <wangtile tileid="32" wangid="1,1,1,2,1,1,1,2"/>
   <wangtile tileid="33" wangid="1,1,1,2,1,1,1,1"/>
   <wangtile tileid="34" wangid="2,2,1,1,1,2,2,2"/>
   <wangtile tileid="35" wangid="1,2,1,1,1,2,2,2"/>
   <wangtile tileid="36" wangid="1,1,1,1,1,2,2,2"/>
   <wangtile tileid="37" wangid="2,2,1,1,1,2,1,2"/>
   <wangtile tileid="38" wangid="1,2,1,1,1,2,1,2"/>
   <wangtile tileid="39" wangid="1,2,1,1,1,2,1,1"/>
   <wangtile tileid="40" wangid="1,1,1,1,1,2,1,2"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,2,1,1"/>
   <wangtile tileid="42" wangid="2,2,1,1,1,1,1,2"/>
   <wangtile tileid="43" wangid="1,2,1,1,1,1,1,2"/>
   <wangtile tileid="44" wangid="1,2,1,1,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,2"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
