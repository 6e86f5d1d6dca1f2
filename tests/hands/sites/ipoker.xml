<session sessioncode="3">
<general><gametype>Holdem NL €0.50/€1</gametype><nickname>Hero</nickname></general>
<game gamecode="71">
<general><startdate>2026-03-04 15:16:17</startdate><players>
<player seat="1" name="Small" chips="€100" dealer="0" win="€0" />
<player seat="2" name="Hero" chips="€100" dealer="0" win="€39" />
<player seat="5" name="Button" chips="€80" dealer="1" win="€0" />
</players></general>
<round no="0">
<action no="1" player="Small" type="1" sum="€0.50" />
<action no="2" player="Hero" type="2" sum="€1" />
</round>
<round no="1">
<cards type="Pocket" player="Hero">HA D10</cards>
<cards type="Pocket" player="Button">X X</cards>
<action no="3" player="Button" type="23" sum="€3" />
<action no="4" player="Small" type="0" sum="€0" />
<action no="5" player="Hero" type="3" sum="€2" />
</round>
<round no="2">
<cards type="Flop" player="">S9 S7 H4</cards>
<action no="6" player="Hero" type="4" sum="€0" />
<action no="8" player="Hero" type="23" sum="€12" />
<action no="7" player="Button" type="5" sum="€4" />
<action no="9" player="Button" type="3" sum="€8" />
</round>
<round no="3">
<cards type="Turn" player="">DJ</cards>
<action no="10" player="Hero" type="5" sum="€10" />
<action no="11" player="Button" type="0" sum="€0" />
</round>
</game>
</session>
