# yaml-language-server: $schema=../../docs/recipe.schema.json
#
# A country with no edges. The hero starts in a village at cell (0, 0). Try:
#   tileloom generate examples/endless/recipe.yaml --region -64,-48,128x96 -o home.png
#   tileloom generate examples/endless/recipe.yaml --region 1000000000,0,128x96 -o far.png
#
# Every step looks as little around it as it can, since a window pays for the sum.
tileloom: 1
endless: true
size: 96x64
tilesets: [../island/tiles.tsx, ruins.tsx]
layers: [sea, shallows, sand, grass, cover, cliffs, snow, water, roads, things]

parameters:
  sea_level: 0.27       # From 0 to 0.5.
  rainfall: 0.5         # From 0 to 1.

fields:
  # The land levels out around the origin, too high for rivers and too low for mountains.
  home: smoothstep(36, 10, sqrt(x * x + y * y))
  height: lerp(noise(120, 4, 0.45), 0.7, home)
  wet: noise(60, 2) + 0.6 * rainfall - 0.3

steps:
  # The lie of the land. A step warns if it matches nothing, unless it is quiet.
  - use: land
    quiet: true
  - use: settlements
    quiet: true
  - use: ruins
    quiet: true
  - use: wilds
    quiet: true
  - use: tiles
    quiet: true

groups:
  land:
    - {set: land, where: height > sea_level}
    - {set: green, where: height > sea_level + 0.025}
    - {set: mountain, where: height > 0.77}
    # Rivers follow one contour of a second noise, from the hills down to the sea.
    - {set: left_bank, where: "noise(90, 3) > 0.5"}
    - {set: stream, where: "height < 0.69 and near(left_bank, 1) and not inside(left_bank, 1)"}
    - {set: river, where: stream and land}
    - {set: plot, where: green and not (mountain or river)}

  settlements:
    # Sites lie on a shaken honeycomb, which reaches far less than a scatter of the same spacing.
    - place:
        - {place: post, every: [36, 62], at: [0, 0], where: "not within(0, 0, 1, 1)", turn_by: 360 * random()}
        - {place: post, every: [36, 62], at: [18, 31], turn_by: 360 * random()}
        - {place: village, at: [0, 0]}
    - {process: post, offset: [5, 0], into: site}
    - {process: site, where: plot, into: {village: 2, ruin: 1}}
    - {set: precinct, where: "near(ruin, 10)"}
    # Villages are drawn in Tiled. They bring the tags road, built and field, and their villagers.
    - id: villages
      stamp:
        - {file: ../island/villages/market.tmx}
        - {file: ../island/villages/watch.tmx}
        - {file: ../island/villages/hamlet.tmx, weight: 0.4}
      at: village
      where: plot
      footprint: yard
      drop: true
    - roads: road
      between: village
      reach: 66
      over: land and not (built or field or mountain or precinct)
      cost: 1 + 12 * noise(9) ^ 2 + 12 * yard + 5 * (not green)
      bridges: {over: river, cost: 20}

  ruins:
    # Each is a patch of 5 x 5 blocks. Blocks fit where their touching letters are the same.
    - wfc:
        ground:   {drawing: ["...", "...", "..."], weight: 0.02}
        floor:    {drawing: ["___", "___", "___"], weight: 0.5}
        pillar:   {drawing: ["___", "_I_", "___"]}
        treasure: {drawing: ["___", "_$_", "___"], weight: 0.3}
        side:     {drawing: ["...", "###", "___"], turn: true, weight: 4}
        corner:   {drawing: ["...", ".##", ".#_"], turn: true}
        nook:     {drawing: [".#_", "##_", "___"], turn: true, weight: 2}
        junction: {drawing: ["...", "###", "_#_"], turn: true, weight: 2}
        divider:  {drawing: ["___", "###", "___"], turn: true}
        bend:     {drawing: ["___", "_##", "_#_"], turn: true, weight: 0.5}
        stub:     {drawing: ["___", "_##", "___"], turn: true, weight: 0.5}
      legend: {"#": masonry, _: hall, I: [hall, column], $: {tag: hall, marker: chest}}
      scale: 3
      at: ruin
      size: 5
      where: plot
      outside: ground
      pins: {treasure: ruin}
      drop: true
    # Every room has fallen in beside its south-east corner, so none is shut.
    - {set: breach, where: "masonry and (at(hall, 0, -1) and at(masonry, 1, -1) or chance(0.12))"}
    - {set: wall, where: masonry and not breach}

  wilds:
    # Biomes. Each terrain is a share of the cell that fades into its neighbours.
    - themes:
        highland: {where: height > 0.73, terrain: {conifers: 1, turf: 0.9 - wet}}
        forest: {where: green and wet > 0.57, terrain: broadleaf}
        meadow: {where: green and wet < 0.4, terrain: pasture}
        plain: {where: green, terrain: turf}
      blend: 4
    - {terrain: {shady: broadleaf + conifers, sunny: pasture, grassy: turf}}
    - {set: wild, where: "land and not (mountain or river or road or yard or hall or near(masonry, 1.5))"}
    - {set: tree, where: "wild and chance(if(green, 0.012 + 0.5 * (broadleaf + conifers) ^ 2, 0.03))"}
    - {place: sheep, where: wild and sunny and not tree, probability: 0.006}
    - {place: start, at: [0, 0]}
    - {set: walkable, where: land and (road or not river) and not (mountain or built or tree or wall or column)}

  # From the sea bed up.
  tiles:
    - {paint: sea, tile: sea}
    - {autotile: shallows, terrain: shallows, where: "near(land, 1.5) or height > sea_level - 0.04"}
    - {autotile: sand, terrain: sand, where: land}
    - {autotile: grass, terrain: grass, where: green}
    - {autotile: cover, terrain: woodland, where: "shady and inside(green, 1.5) and not yard"}
    - {autotile: cover, terrain: meadow, where: "sunny and inside(green, 1.5)"}
    - {autotile: cliffs, terrain: highland, where: mountain}
    - {set: snowy, where: "height > 0.84 and inside(mountain, 1.5)"}
    - {autotile: snow, terrain: snow, where: snowy}
    - {set: estuary, where: "stream and not land and near(river, 1)"}
    - {autotile: water, terrain: river, where: river, joins: estuary}
    - {paint: water, tile: river_mouth, where: estuary}
    - {autotile: roads, terrain: road, where: road}
    - {autotile: roads, terrain: field, where: field}
    - {paint: roads, tile: paving, where: hall or breach}
    - {autotile: things, terrain: masonry, where: wall}
    - {paint: things, tile: {rubble: breach, pillar: column}, where: breach or column}
    - {paint: things, tile: wave, where: height < sea_level - 0.06 and chance(0.03)}
    - paint: things
      where: wild and chance(0.07 + 0.15 * pasture)
      tile: {shell: not green, tuft: green, flowers: 3 * pasture, reeds: "9 * near(river, 1)"}
    - paint: things
      where: tree
      tile: {palm: not green, oak: broadleaf + turf / 9, pine: 3 * conifers, bush: 0.05 * green, boulder: 0.02}
    - paint: things
      where: inside(mountain, 1.5) and chance(noise(5))
      tile: {peak: 4 * (not snowy), pine: not snowy, snow_peak: 4 * snowy, snow_pine: snowy}
    - {paint: things, tile: {bridge_across: bridge_across, bridge_down: bridge_down}, where: road and river}

entities:
  start: {tile: hero}
  village:
  ruin:
  villager: {tile: villager}
  sheep: {tile: sheep}
  chest: {tile: chest, computed: {coins: round(20 + 80 * random())}}
