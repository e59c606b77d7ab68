<!-- Pipes: copper plumbing in mxgmn's XML format. Each tile's image is pipes/NAME.png.
     "elbow 1" is the elbow turned one quarter counter-clockwise. A pair also allows
     its turned and mirrored copies, so each is listed once. -->
<set>
  <tiles>
    <tile name="plate" symmetry="X" weight="1.6"/>
    <tile name="straight" symmetry="I" weight="1.6"/>
    <tile name="elbow" symmetry="L" weight="0.6"/>
    <tile name="tee" symmetry="T" weight="0.12"/>
    <tile name="bridge" symmetry="I" weight="0.25"/>
    <tile name="valve" symmetry="I" weight="0.14"/>
    <tile name="window" symmetry="I" weight="0.16"/>
    <tile name="gauge" symmetry="T" weight="0.025"/>
  </tiles>
  <neighbors>
    <!-- A pipe crosses the seam. Valves, windows and gauges never join each other. -->
    <neighbor left="straight" right="straight"/>
    <neighbor left="straight" right="elbow 1"/>
    <neighbor left="straight" right="tee"/>
    <neighbor left="straight" right="tee 3"/>
    <neighbor left="straight" right="bridge"/>
    <neighbor left="straight" right="bridge 1"/>
    <neighbor left="straight" right="valve"/>
    <neighbor left="straight" right="window"/>
    <neighbor left="straight" right="gauge 3"/>
    <neighbor left="elbow" right="elbow 1"/>
    <neighbor left="elbow" right="elbow 2"/>
    <neighbor left="elbow" right="tee"/>
    <neighbor left="elbow" right="tee 2"/>
    <neighbor left="elbow" right="tee 3"/>
    <neighbor left="elbow" right="bridge"/>
    <neighbor left="elbow" right="bridge 1"/>
    <neighbor left="elbow" right="valve"/>
    <neighbor left="elbow" right="window"/>
    <neighbor left="elbow" right="gauge 3"/>
    <neighbor left="tee" right="tee"/>
    <neighbor left="tee" right="tee 2"/>
    <neighbor left="tee" right="tee 3"/>
    <neighbor left="tee" right="bridge"/>
    <neighbor left="tee" right="bridge 1"/>
    <neighbor left="tee" right="valve"/>
    <neighbor left="tee" right="window"/>
    <neighbor left="tee" right="gauge 3"/>
    <neighbor left="tee 1" right="tee 3"/>
    <neighbor left="tee 1" right="bridge"/>
    <neighbor left="tee 1" right="bridge 1"/>
    <neighbor left="tee 1" right="valve"/>
    <neighbor left="tee 1" right="window"/>
    <neighbor left="tee 1" right="gauge 3"/>
    <neighbor left="bridge" right="bridge"/>
    <neighbor left="bridge" right="bridge 1"/>
    <neighbor left="bridge" right="valve"/>
    <neighbor left="bridge" right="window"/>
    <neighbor left="bridge" right="gauge 3"/>
    <neighbor left="bridge 1" right="bridge 1"/>
    <neighbor left="bridge 1" right="valve"/>
    <neighbor left="bridge 1" right="window"/>
    <neighbor left="bridge 1" right="gauge 3"/>
    <!-- Nothing crosses the seam. -->
    <neighbor left="plate" right="plate"/>
    <neighbor left="plate" right="straight 1"/>
    <neighbor left="plate" right="elbow"/>
    <neighbor left="plate" right="tee 1"/>
    <neighbor left="plate" right="valve 1"/>
    <neighbor left="plate" right="window 1"/>
    <neighbor left="plate" right="gauge"/>
    <neighbor left="plate" right="gauge 1"/>
    <neighbor left="straight 1" right="straight 1"/>
    <neighbor left="straight 1" right="elbow"/>
    <neighbor left="straight 1" right="tee 1"/>
    <neighbor left="straight 1" right="valve 1"/>
    <neighbor left="straight 1" right="window 1"/>
    <neighbor left="straight 1" right="gauge"/>
    <neighbor left="straight 1" right="gauge 1"/>
    <neighbor left="elbow 1" right="elbow"/>
    <neighbor left="elbow 1" right="elbow 3"/>
    <neighbor left="elbow 1" right="tee 1"/>
    <neighbor left="elbow 1" right="valve 1"/>
    <neighbor left="elbow 1" right="window 1"/>
    <neighbor left="elbow 1" right="gauge"/>
    <neighbor left="elbow 1" right="gauge 1"/>
    <neighbor left="elbow 1" right="gauge 2"/>
    <neighbor left="tee 3" right="tee 1"/>
    <neighbor left="tee 3" right="valve 1"/>
    <neighbor left="tee 3" right="window 1"/>
    <neighbor left="tee 3" right="gauge"/>
    <neighbor left="tee 3" right="gauge 1"/>
    <neighbor left="valve 1" right="valve 1"/>
    <neighbor left="valve 1" right="window 1"/>
    <neighbor left="valve 1" right="gauge"/>
    <neighbor left="valve 1" right="gauge 1"/>
    <neighbor left="window 1" right="window 1"/>
    <neighbor left="window 1" right="gauge"/>
    <neighbor left="window 1" right="gauge 1"/>
    <neighbor left="gauge" right="gauge"/>
    <neighbor left="gauge" right="gauge 1"/>
    <neighbor left="gauge" right="gauge 2"/>
    <neighbor left="gauge 3" right="gauge 1"/>
  </neighbors>
  <subsets>
    <!-- No branches and no ends, so every pipe is a loop or leaves the map. -->
    <subset name="Loops">
      <tile name="plate"/>
      <tile name="straight"/>
      <tile name="elbow"/>
      <tile name="bridge"/>
    </subset>
  </subsets>
</set>
