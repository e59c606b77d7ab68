# A dungeon that can always be won: rooms and corridors from wave function collapse, a
# hand-made lair, and locked doors whose keys lie before them.
#
#     tileloom generate examples/dungeon/recipe.yaml -o dungeon.tmj -o dungeon.png
#     tileloom generate examples/dungeon/recipe.yaml --size 80x60 --set locks=3 -o big.png
tileloom: 1
size: 56x41  # Any size from 24 a side.

parameters:
  locks: 1      # On the way to the lair, which has a lock of its own.
  rooms: 1      # Less gives a warren of corridors, and more gives great halls.
  loot: 1
  monsters: 1

tilesets: [tiles.tsx, {image: boss.png, tile_size: 32, tiles: {demon: 0}}]
layers: [ground, moss, litter, shade, walls, light, props]

fields:
  face: not floor and at(floor, 0, 1)    # The side of a wall that the player sees.
  below_face: at(face, 0, -1)
  spare: room and walkable and not near(any_marker, 0)
  damp: noise(14, 2) > 0.66

steps:
  # The lair is drawn in Tiled, with its boss, guards and treasure. It is 5x3 blocks of 3x3 cells.
  - pick: site
    where: x % 3 == 2 and y % 3 == 2 and within(8, 5, map_width - 16, map_height - 13)
  - {stamp: lair.tmx, at: site, footprint: lair}

  # The solver fills the rest with these blocks. Two fit if their touching letters agree.
  - id: walls
    wfc:
      rock:    {drawing: ["###",
                          "###",
                          "###"], weight: 0.5 + 2 * radial ^ 2}    # More of it far out.
      hall:    {drawing: ["#+#",
                          "#+#",
                          "#+#"], weight: 2.5, turn: true}
      bend:    {drawing: ["#+#",
                          "#++",
                          "###"], weight: 0.4, turn: true}
      fork:    {drawing: ["#+#",
                          "+++",
                          "###"], weight: 0.3, turn: true}
      corner:  {drawing: ["###",
                          "#..",
                          "#.."], weight: 5 * rooms, turn: true}
      porch:   {drawing: ["#+#",
                          "#..",
                          "#.."], weight: 1.5, turn: true, mirror: true}
      side:    {drawing: ["###",
                          "...",
                          "..."], weight: 5 * rooms, turn: true}
      doorway: {drawing: ["#+#",
                          "...",
                          "..."], weight: 2.5, turn: true}
      middle:  {drawing: ["...",
                          "...",
                          "..."], weight: rooms}
      pillar:  {drawing: ["...",
                          ".I.",
                          "..."], weight: 3 * rooms}
    legend:
      "#": []
      "+": floor
      ".": [floor, room]
      "I": {tag: [floor, room, furniture], tiles: {props: pillar}}
    scale: 3
    offset: [1, 1]
    where: border > 0 and not lair
    outside: rock

  # Whatever the solver left apart gets a tunnel, along the same lines as its corridors.
  - {join: floor, where: (x % 3 == 2 or y % 3 == 2) and border > 1 and not lair, turn_cost: 4}
  - {set: walkable, where: floor and not furniture}

  # Start far from the boss. `lock` takes only doorways that cannot be walked round.
  - {pick: start, where: "inside(room, 1.5) and walkable", max: "walk(boss, walkable)"}
  - {lock: door, key: key, from: start, to: boss, over: walkable, count: locks, at: 0.6,
     where: "not (room or near(lair, 1))", key_where: spare, if: locks > 0}
  - {lock: gate, key: gold_key, from: start, to: boss, over: walkable,
     where: "lair and not near(furniture, 1)", key_where: "spare and not near(key, 6)"}

  # Some rooms have a purpose.
  - {scatter: study, where: room, spacing: 30}
  - {set: library, where: "reachable(study, room)"}
  - {scatter: grave, where: room and not library, spacing: 30}
  - {set: crypt, where: "reachable(grave, room)"}

  # Solid things stand along the walls. `block` drops any that would cut something off.
  - {scatter: chest, where: spare and neighbours(floor) == 3, spacing: 12, density: 0.7 * loot}
  - scatter: prop
    where: spare and not near(start or chest or floor and not room, 1)
    density: if(library, below_face + 0.08, if(neighbours(floor) > 5, 0, 2.5 * noise(5) - 1))
  - {block: [chest, prop]}
  - {scatter: treasure, where: spare, spacing: 8, density: 0.5 * loot}
  - {scatter: monster, where: "spare and not near(start, 8)", spacing: 4, density: 0.6 * monsters}

  # Only now are there tiles to look at.
  - paint: ground
    where: floor and not lair
    tile: {cobbles: not room, planks: library, flagstones: room and not library}
  - {paint: walls, where: face, tile: bricks}
  - {autotile: walls, where: not floor and not face, terrain: wall}
  - {autotile: shade, where: floor, terrain: shade}
  - {autotile: moss, where: room and damp and not library, terrain: moss}
  - paint: litter
    where: walkable and not lair and chance(0.1 + 0.1 * crypt)
    tile: {rubble: 3, grate: 0.2, bones: 1 + 9 * crypt, candles: 5 * crypt, mushrooms: 20 * damp}
  - paint: litter
    where: room and below_face and chance(0.6)
    tile: {web_left: "not at(floor, -1, 0)", web_right: "not at(floor, 1, 0)"}
  - {paint: litter, where: "at(start, 0, 1)", tile: stairs}
  - paint: props
    where: prop
    tile: {barrel: 3, crate: 2, urn: 2, tomb: 99 * crypt}
  - {paint: props, where: prop and library, tile: {shelf: below_face, table: not below_face}}
  - paint: props
    where: face and not lair and chance(0.15 + 0.4 * damp)
    tile: {hanging: 3, blue_banner: 1, vines: 30 * damp}
  - {scatter: torch, where: below_face and not lair, spacing: 6, density: 0.3 + 0.7 * room}
  - {stamp: torch.tmx, at: torch}

entities:
  start: {tile: hero}
  boss: {tile: demon}
  door: {tile: {door: "not at(floor, 1, 0)", side_door: "at(floor, 1, 0)"}}
  key: {tile: key}
  gate: {class: door, tile: gold_door}
  gold_key: {class: key, tile: gold_key}
  chest: {tile: chest}
  treasure: {tile: [gold, potion]}
  guard: {class: monster, tile: skeleton}
  monster:
    tile: {goblin: 2, bat: 1, slime: 9 * damp, skeleton: 1 + 9 * crypt, ghost: 20 * crypt}
    computed: {level: "1 + floor(walk(start, floor) / 30)"}

require:
  - connected(walkable)
  - count(start) == 1 and count(boss) == 1
  - count(boss and reachable(start, walkable and not gate)) == 0
  - count(gold_key and reachable(start, walkable and not gate)) == 1
  - count(walkable) >= 600 or map_width * map_height < 2000
  - distance(start, boss, floor) >= min(40, (map_width + map_height) / 2.4)
