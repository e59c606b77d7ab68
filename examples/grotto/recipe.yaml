# yaml-language-server: $schema=../../docs/recipe.schema.json
#
# A grotto seen from the side. The recipe says only where the rock is; world.ldtk's rules draw it.
tileloom: 1
size: 48x27

steps:
  # Hollow out the rock in rough floors, and join the caves.
  - automaton: air
    rule: B5678/S45678
    fill: 0.54 + 0.34 * sin(45 * y + 420 * noise(22))
    where: border > 0
  - {prune: air, smaller_than: 12, quiet: true}
  - {join: air, width: 3, where: border > 0, quiet: true}
  - {set: walkable, where: air}

  - dress: world.ldtk
    paint:
      Walls: {rock: not air}

require:
  - connected(air)
