<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="caves" tilewidth="16" tileheight="16" tilecount="432" columns="16">
 <image source="tiles.png" width="256" height="432"/>
 <tile id="0"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 12,0 16,4 16,10 10,16 6,16 0,10"/></object></objectgroup></tile>
 <tile id="1"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,10 10,16 6,16 0,10"/></object></objectgroup></tile>
 <tile id="2"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 12,0 16,4 16,8 8,16 0,16"/></object></objectgroup></tile>
 <tile id="3"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="4"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="5"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 16,0 16,16 8,16 0,8"/></object></objectgroup></tile>
 <tile id="6"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="7"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="8"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="9"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="10"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="11"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="12"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="13"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 12,0 16,4 16,16 0,16"/></object></objectgroup></tile>
 <tile id="14"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="15"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="16"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="17"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="18"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="19"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="20"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="21"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="22"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="23"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="24"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="25"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="26"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="27"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="28"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="29"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="30"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="31"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="32"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="33"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="34"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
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
 <tile id="47"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="48"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="49"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="50"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="51"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="52"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="53"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="54"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="55"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="56" probability="0.04"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="57" probability="0.04"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="58"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="59"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="60"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="61"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="62"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="63"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="64"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="65"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="66"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="67"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="68"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="69"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="70"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="71"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="72"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="73"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="74"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="75"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="76"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="77"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="78"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="79"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="80"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="81"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="82"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="83"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="96"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 12,0 16,4 16,10 10,16 6,16 0,10"/></object></objectgroup></tile>
 <tile id="97"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,10 10,16 6,16 0,10"/></object></objectgroup></tile>
 <tile id="98"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 12,0 16,4 16,8 8,16 0,16"/></object></objectgroup></tile>
 <tile id="99"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="100"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,4 4,16 0,16"/></object></objectgroup></tile>
 <tile id="101"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 16,0 16,16 8,16 0,8"/></object></objectgroup></tile>
 <tile id="102"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="103"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 16,0 16,16 12,16 0,4"/></object></objectgroup></tile>
 <tile id="104"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="105"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="106"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="107"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="108"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="109"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,4 4,0 12,0 16,4 16,16 0,16"/></object></objectgroup></tile>
 <tile id="110"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="111"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="112"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="113"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="114"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="115"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="116"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="117"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="118"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="119"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="120"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="121"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="122"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,0 10,0 16,6 16,16 0,16"/></object></objectgroup></tile>
 <tile id="123"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="124"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="125"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="126"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="127"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="128"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="129"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="130"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0"><polygon points="0,6 6,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="131"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="132"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="133"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="134"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="135"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="136"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="137"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="138"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="139"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="140"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="141"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="142"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="143"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="144"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="145"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="146"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="147"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="148"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="149"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="150"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="151"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="152"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="153"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="154"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="155"><objectgroup draworder="index"><object id="1" type="rock" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="368" type="backdrop"/>
 <tile id="369" type="backdrop"/>
 <tile id="370" type="backdrop"/>
 <tile id="371" type="backdrop"/>
 <tile id="372" type="backdrop"/>
 <tile id="373" type="backdrop"/>
 <tile id="374" type="water"/>
 <tile id="375" type="water" probability="0.08"/>
 <tile id="376" type="water" probability="0.15"/>
 <tile id="377" type="water_top"/>
 <tile id="378" type="water_top"/>
 <tile id="379" type="water_top"/>
 <tile id="380" type="lava"/>
 <tile id="381" type="lava"/>
 <tile id="382" type="lava"/>
 <tile id="383" type="lava"/>
 <tile id="384" type="lava"/>
 <tile id="385" type="lava_top"/>
 <tile id="386" type="lava_top"/>
 <tile id="387" type="lava_top"/>
 <tile id="388" type="stalactite"/>
 <tile id="389" type="stalactite"/>
 <tile id="390" type="stalactite"/>
 <tile id="391" type="stalagmite"/>
 <tile id="392" type="stalagmite"/>
 <tile id="393" type="stalagmite"/>
 <tile id="394" type="mushroom"/>
 <tile id="395" type="mushroom"/>
 <tile id="396" type="mushroom"/>
 <tile id="397" type="crystal"/>
 <tile id="398" type="crystal"/>
 <tile id="399" type="crystal"/>
 <tile id="400" type="vine"/>
 <tile id="401" type="vine"/>
 <tile id="402" type="vine_end"/>
 <tile id="403" type="vine_end"/>
 <tile id="404" type="grass"/>
 <tile id="405" type="grass"/>
 <tile id="406" type="grass"/>
 <tile id="407" type="ore"/>
 <tile id="408" type="ore"/>
 <tile id="409" type="ore"/>
 <tile id="410" type="ore"/>
 <tile id="411" type="ore"/>
 <tile id="412" type="ladder"/>
 <tile id="413" type="platform"><objectgroup draworder="index"><object id="1" type="one_way" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="414" type="platform"><objectgroup draworder="index"><object id="1" type="one_way" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="415" type="torch"/>
 <tile id="416" type="hero"/>
 <tile id="417" type="bat"/>
 <tile id="418" type="bat"/>
 <tile id="419" type="slime"/>
 <tile id="420" type="slime"/>
 <tile id="421" type="gem"/>
 <tile id="422" type="gem"/>
 <tile id="423" type="gem"/>
 <tile id="424" type="chest"/>
 <tile id="425" type="exit"/>
 <wangsets>
  <wangset name="rock" type="mixed" tile="0">
   <properties><property name="tileloom:colorless_tiles" value="0,0"/></properties>
   <wangcolor name="rock" color="#846270" tile="46" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="3" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="4" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="7" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="13" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="15" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="17" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="18" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="19" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="21" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="24" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="29" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="32" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="34" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="35" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="36" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="37" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="38" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="39" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="43" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="44" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="56" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="57" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="58" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="59" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="60" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="61" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="62" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="63" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="64" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="66" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="67" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="68" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="69" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="70" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="71" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="72" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="73" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="74" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="75" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="79" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="80" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="81" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="82" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="83" wangid="0,0,1,0,0,0,1,0"/>
  </wangset>
  <wangset name="scorched" type="mixed" tile="96">
   <properties><property name="tileloom:colorless_tiles" value="0,6"/></properties>
   <wangcolor name="scorched" color="#a85040" tile="142" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="99" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="100" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="101" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="103" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="105" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="106" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="107" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="108" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="109" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="111" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="112" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="113" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="114" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="115" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="117" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="118" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="120" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="121" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="125" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="128" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="129" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="130" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="131" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="132" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="133" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="134" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="135" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="138" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="139" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="140" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="143" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="144" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="145" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="146" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="147" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="148" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="149" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="150" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="151" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="152" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="153" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="154" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="155" wangid="0,0,1,0,0,0,1,0"/>
  </wangset>
  <wangset name="basalt" type="mixed" tile="160">
   <properties><property name="tileloom:colorless_tiles" value="0,10"/></properties>
   <wangcolor name="basalt" color="#323850" tile="206" probability="1"/>
   <wangtile tileid="160" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="161" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="162" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="163" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="164" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="165" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="166" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="167" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="168" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="169" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="170" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="171" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="172" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="173" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="174" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="175" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="176" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="177" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="178" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="179" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="180" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="181" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="182" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="183" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="184" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="185" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="186" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="187" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="188" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="189" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="190" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="191" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="192" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="193" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="194" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="196" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="197" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="198" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="199" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="200" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="201" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="202" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="203" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="204" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="205" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="206" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="207" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="208" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="209" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="210" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="211" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="212" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="213" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="214" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="215" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="216" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="217" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="218" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="219" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="220" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="221" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="223" wangid="1,0,0,0,0,0,1,1"/>
  </wangset>
  <wangset name="clay" type="mixed" tile="224">
   <properties><property name="tileloom:colorless_tiles" value="0,14"/></properties>
   <wangcolor name="clay" color="#573636" tile="270" probability="1"/>
   <wangtile tileid="224" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="225" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="226" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="227" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="228" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="229" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="230" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="231" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="232" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="233" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="234" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="235" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="236" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="237" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="238" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="239" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="240" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="241" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="242" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="243" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="244" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="245" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="246" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="247" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="248" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="249" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="250" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="251" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="252" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="253" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="254" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="255" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="256" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="257" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="258" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="259" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="260" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="261" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="262" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="263" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="264" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="265" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="266" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="267" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="268" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="269" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="270" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="271" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="272" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="273" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="274" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="275" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="276" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="277" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="278" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="279" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="280" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="281" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="282" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="283" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="284" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="285" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="286" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="287" wangid="1,0,0,0,0,0,1,1"/>
  </wangset>
  <wangset name="backwall" type="mixed" tile="288">
   <properties><property name="tileloom:colorless_tiles" value="0,18"/></properties>
   <wangcolor name="backwall" color="#263f59" tile="334" probability="1"/>
   <wangtile tileid="288" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="289" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="290" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="291" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="292" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="293" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="294" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="295" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="296" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="297" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="298" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="299" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="300" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="301" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="302" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="303" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="304" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="305" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="306" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="307" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="308" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="309" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="310" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="311" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="312" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="313" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="314" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="315" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="316" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="317" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="318" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="319" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="320" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="321" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="322" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="323" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="324" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="325" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="326" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="327" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="328" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="329" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="330" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="331" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="332" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="333" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="334" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="335" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="336" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="337" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="338" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="339" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="340" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="341" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="342" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="343" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="344" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="345" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="346" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="347" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="348" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="349" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="350" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="351" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="352" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="353" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="354" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="355" wangid="1,0,0,0,0,0,1,1"/>
  </wangset>
 </wangsets>
</tileset>
