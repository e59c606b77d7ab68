# A cave seen from the side. Ladders and planks lead from the start to the exit and the chests.
tileloom: 1
size: 80x48

parameters:
  openness: 0.52 # about this share is air
  chests: 3
  lava: true

fields:
  depth: y / map_height
  # These read tags, so they are worked out wherever they are used.
  rock: not air
  ground: air and at(rock, -1, 1) and at(rock, 0, 1) and at(rock, 1, 1)
  ceiling: air and at(rock, -1, -1) and at(rock, 0, -1) and at(rock, 1, -1)
  dry: air and not (water or molten)
  free: dry and not (ladder or plank)

tilesets: tiles.tsx
layers: [backdrop, backwall, liquid, rock, strata, things]

steps:
  # Hollow out the rock in rough floors, and join the caves.
  - automaton: air
    rule: B5678/S45678
    fill: openness + 0.16 * sin(33 * y + 700 * noise(34)) + 0.5 * (noise(9) - 0.5)
    where: border > 1
  - {prune: air, smaller_than: 24, quiet: true}
  - {join: air, width: 3, where: border > 1, cost: 1 + 6 * noise(5), quiet: true}
  - {prune: air, holes: true, smaller_than: 6, quiet: true}

  - {pool: molten, over: air, where: depth > 0.72, depth: 2, if: lava, quiet: true}
  - {pool: water, over: air, where: depth < 0.68 and noise(20) > 0.4, depth: 3, quiet: true}
  - {set: walkable, where: air and not molten}

  - {pick: start, where: ground and dry, min: x + 2 * y}
  - {pick: exit, where: ground and dry, max: "walk(start, walkable)"}
  - pick: chest
    count: chests
    apart: 14
    where: ground and dry and reachable(start, walkable) and not near(start or exit, 8)
    optional: true

  # The route keeps to the ground where it can. Where it cannot, it gets ladders and planks.
  - roads: route
    between: [start, exit, chest]
    over: walkable
    cost: if(at(rock, 0, 1), 1, 4)
  - {set: climb, where: "route and at(route, 0, -1) and at(route, 0, 1)", quiet: true}
  - {set: ladder, where: "climb or at(climb, 0, -1)", quiet: true}
  - set: plank
    where: dry and not route and at(route, 0, -1) and not at(rock, 0, 1)
    quiet: true

  - {scatter: slime, where: "ground and free and not near(any_marker, 4)", spacing: 12}
  - {scatter: bat, where: "inside(free, 2) and not near(start, 10)", spacing: 14}
  - {scatter: gem, where: "free and at(plank, 0, 1)", spacing: 5, quiet: true}

  - {paint: backdrop, tile: backdrop}
  - {autotile: backwall, terrain: backwall, where: "near(rock, 1.5) or noise(8) > 0.55"}
  - {autotile: rock, terrain: rock, where: rock}
  - {autotile: strata, terrain: clay, where: "inside(rock, 1.5) and depth + noise(9) < 0.7", quiet: true}
  - {autotile: strata, terrain: basalt, where: "inside(rock, 1.5) and depth + noise(9) > 1.25", quiet: true}
  - {autotile: strata, terrain: scorched, where: "rock and near(molten, 1.5)", joins: rock, quiet: true}

  # Liquid goes behind the rock beside it too, to fill the bevels.
  - {set: wet, where: "water or rock and (at(water, 1, 0) or at(water, -1, 0) or at(water, 0, -1))", quiet: true}
  - {set: hot, where: "molten or rock and (at(molten, 1, 0) or at(molten, -1, 0) or at(molten, 0, -1))", quiet: true}
  - {paint: liquid, tile: {water: "at(wet, 0, -1)", water_top: "not at(wet, 0, -1)"}, where: wet, quiet: true}
  - {paint: liquid, tile: {lava: "at(hot, 0, -1)", lava_top: "not at(hot, 0, -1)"}, where: hot, quiet: true}

  - {set: root, where: "ceiling and at(free, 0, 1) and at(free, 0, 2) and chance(0.5 * (1 - depth))"}
  - {paint: things, tile: ore, where: "inside(rock, 1.5) and noise(4) > 0.8 and chance(0.6)"}
  - {paint: things, tile: stalactite, where: ceiling and free and chance(0.35)}
  - {paint: things, tile: vine, where: "root or at(root, 0, -1)"}
  - {paint: things, tile: vine_end, where: "at(root, 0, -2)"}
  - paint: things
    tile: {grass: 4 * (1 - depth), mushroom: 1, stalagmite: 1, crystal: 2 * depth}
    where: ground and free and not any_marker and chance(0.65)
  - {paint: things, tile: torch, where: "free and at(route and ground, 0, 1) and x % 7 == 0", quiet: true}
  - {paint: things, tile: platform, where: plank, quiet: true}
  - {paint: things, tile: ladder, where: ladder, quiet: true}

entities:
  start: {tile: hero}
  exit: {tile: exit}
  chest: {tile: chest, computed: {gold: round(10 + 90 * depth)}}
  slime: {tile: slime}
  bat: {tile: bat}
  gem: {tile: gem}

collision: {from: tiles, as: outlines}

require:
  - connected(air)
  - connected(start or exit or chest, walkable)
  - distance(start, exit, walkable) >= (map_width + map_height) / 2
