<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="16" tileheight="16" tilecount="352" columns="16">
 <image source="tiles.png" width="256" height="352"/>
 <tile id="0" type="flagstones" probability="3"/>
 <tile id="1" type="flagstones"/>
 <tile id="2" type="flagstones"/>
 <tile id="3" type="flagstones"/>
 <tile id="4" type="flagstones" probability="3"/>
 <tile id="5" type="flagstones" probability="3"/>
 <tile id="6" type="flagstones" probability="0.7"/>
 <tile id="7" type="flagstones" probability="0.7"/>
 <tile id="8" type="obsidian" probability="3"/>
 <tile id="9" type="obsidian"/>
 <tile id="10" type="obsidian"/>
 <tile id="11" type="obsidian"/>
 <tile id="12" type="obsidian" probability="3"/>
 <tile id="13" type="obsidian" probability="3"/>
 <tile id="14" type="obsidian" probability="0.7"/>
 <tile id="15" type="obsidian" probability="0.7"/>
 <tile id="16" type="cobbles"/>
 <tile id="17" type="cobbles"/>
 <tile id="18" type="cobbles"/>
 <tile id="19" type="cobbles"/>
 <tile id="20" type="planks"/>
 <tile id="21" type="planks"/>
 <tile id="22" type="planks"/>
 <tile id="23" type="planks"/>
 <tile id="24" type="bricks"/>
 <tile id="25" type="bricks"/>
 <tile id="26" type="bricks"/>
 <tile id="27" type="bricks"/>
 <tile id="28" type="bricks" probability="0.25"/>
 <tile id="29" type="bricks" probability="0.3"/>
 <tile id="30" type="banner"/>
 <tile id="31" type="blue_banner"/>
 <tile id="32" type="hanging"/>
 <tile id="33" type="hanging"/>
 <tile id="34" type="hanging"/>
 <tile id="35" type="vines"/>
 <tile id="36" type="vines"/>
 <tile id="37" type="torch"><animation><frame tileid="37" duration="140"/><frame tileid="38" duration="140"/><frame tileid="39" duration="140"/></animation></tile>
 <tile id="40" type="brazier"><animation><frame tileid="40" duration="140"/><frame tileid="41" duration="140"/><frame tileid="42" duration="140"/></animation></tile>
 <tile id="48" type="hero"/>
 <tile id="49" type="skeleton"/>
 <tile id="50" type="slime"/>
 <tile id="51" type="bat"/>
 <tile id="52" type="goblin"/>
 <tile id="53" type="ghost"/>
 <tile id="54" type="chest"/>
 <tile id="55" type="gold"/>
 <tile id="56" type="potion"/>
 <tile id="57" type="gold_key"/>
 <tile id="58" type="gold_door"/>
 <tile id="59" type="key"/>
 <tile id="60" type="door"/>
 <tile id="61" type="side_door"/>
 <tile id="62" type="stairs"/>
 <tile id="64" type="barrel"/>
 <tile id="65" type="barrel" probability="0.4"/>
 <tile id="66" type="crate"/>
 <tile id="67" type="urn"/>
 <tile id="68" type="urn"/>
 <tile id="69" type="pillar"/>
 <tile id="70" type="pillar" probability="0.3"/>
 <tile id="71" type="tomb"/>
 <tile id="72" type="shelf"/>
 <tile id="73" type="table"/>
 <tile id="74" type="throne"/>
 <tile id="80" type="bones"/>
 <tile id="81" type="bones"/>
 <tile id="82" type="bones"/>
 <tile id="83" type="rubble"/>
 <tile id="84" type="rubble"/>
 <tile id="85" type="rubble"/>
 <tile id="86" type="mushrooms"/>
 <tile id="87" type="mushrooms"/>
 <tile id="88" type="web_left"/>
 <tile id="89" type="web_right"/>
 <tile id="90" type="spikes"/>
 <tile id="91" type="grate"/>
 <tile id="92" type="candles"/>
 <wangsets>
  <wangset name="wall" type="mixed" tile="128">
   <properties><property name="tileloom:colorless_tiles" value="0,8"/></properties>
   <wangcolor name="wall" color="#7d86a8" tile="174" probability="1"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="131" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="132" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="133" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="134" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="135" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="136" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="137" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="138" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="139" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="140" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="141" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="142" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="143" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="144" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="145" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="146" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="147" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="148" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="149" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="150" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="151" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="152" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="153" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="154" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="155" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="156" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="157" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="158" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="159" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="160" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="161" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="162" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="163" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="164" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="165" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="166" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="167" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="168" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="169" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="170" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="171" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="172" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="173" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="174" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="175" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="176" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="177" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="178" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="179" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="180" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="181" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="182" wangid="1,0,0,0,1,1,1,1"/>
  </wangset>
  <wangset name="shade" type="mixed" tile="192">
   <properties><property name="tileloom:colorless_tiles" value="0,12"/></properties>
   <wangcolor name="shade" color="#0e081e" tile="238" probability="1"/>
   <wangtile tileid="192" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="193" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="195" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="196" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="197" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="198" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="199" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="200" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="201" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="202" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="203" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="204" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="205" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="206" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="207" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="208" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="209" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="210" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="211" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="212" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="213" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="215" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="216" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="217" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="218" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="219" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="220" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="221" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="223" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="224" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="225" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="226" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="227" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="228" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="229" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="230" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="231" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="232" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="233" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="234" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="235" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="236" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="237" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="238" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="moss" type="mixed" tile="240">
   <properties><property name="tileloom:colorless_tiles" value="0,15"/></properties>
   <wangcolor name="moss" color="#4d7350" tile="286" probability="1"/>
   <wangtile tileid="240" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="241" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="242" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="243" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="244" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="245" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="246" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="247" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="248" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="249" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="250" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="251" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="252" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="253" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="254" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="255" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="256" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="257" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="258" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="259" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="260" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="261" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="262" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="263" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="264" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="265" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="266" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="267" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="268" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="269" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="270" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="271" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="272" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="273" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="274" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="275" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="276" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="277" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="278" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="279" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="280" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="281" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="282" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="283" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="284" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="285" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="286" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="287" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="288" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="289" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="290" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="291" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="292" wangid="1,0,0,0,1,1,1,1"/>
  </wangset>
  <wangset name="carpet" type="mixed" tile="304">
   <properties><property name="tileloom:colorless_tiles" value="0,19"/></properties>
   <wangcolor name="carpet" color="#962a3a" tile="350" probability="1"/>
   <wangtile tileid="304" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="305" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="306" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="307" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="308" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="309" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="310" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="311" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="312" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="313" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="314" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="315" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="316" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="317" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="318" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="319" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="320" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="321" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="322" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="323" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="324" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="325" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="326" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="327" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="328" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="329" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="330" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="331" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="332" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="333" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="334" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="335" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="336" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="337" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="338" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="339" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="340" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="341" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="342" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="343" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="344" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="345" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="346" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="347" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="348" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="349" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="350" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
