# An island with villages to walk between. Try:
#   tileloom generate examples/island/recipe.yaml -o island.png --size 160x96 --set rainfall=0.7
tileloom: 1
size: 104x76  # Any size from 32 a side.
tilesets: tiles.tsx
layers: [sea, shallows, sand, grass, cover, cliffs, crags, snow, water, roads, things]

parameters:
  mountains: 0.5        # From 0 to 1.
  rainfall: 0.5         # From 0 to 1.
  village_spacing: 22   # In cells, as are all lengths here.
  river_spacing: 16

fields:
  radius: min(map_width, map_height) / 2
  # Roughly how far inland a cell lies. Only the outline grows with the map.
  outline: radius * (1.04 - radial - 0.36 * noise(radius * 1.3, 2))
  inland: min(outline, 2 * border - 10) + 6 * noise(20, 2) - 3
  # Hills and lakes everywhere, and one sure mountain in the middle.
  hills: noise(70, 3) - 0.12 + 0.4 * smoothstep(22, 0, radial * radius)
  height: min(inland / 36, hills)
  rock: min(inland / 27, 0.5 * hills + 0.3) + 0.24 * noise(16) + 0.3 * mountains - 0.27
  wet: noise(36, 2) + 0.6 * rainfall - 0.3

steps:
  # The lie of the land. A step warns if it matches nothing, unless it is quiet.
  - {set: land, where: height > 0}
  - {automaton: land, rule: B5678/S45678, rounds: 1}
  - {prune: land, keep_largest: true, quiet: true}
  - {prune: land, holes: true, smaller_than: 20, quiet: true}
  - {set: green, where: "inland > 2.5 and inside(land, 1.5)"}
  - {automaton: green, rule: B/S45678, rounds: 2}
  - {set: mountain, where: "rock > 0.62 and inside(green, 1.5)"}
  - {automaton: mountain, rule: B5678/S45678, rounds: 2}
  - {prune: mountain, holes: true, smaller_than: 150, quiet: true}

  # Rivers rise at the foot of the cliffs.
  - {scatter: spring, where: "near(mountain, 2) and not near(mountain, 1.5)", spacing: river_spacing}
  - {rivers: river, from: spring, down: height, to: not land, over: not mountain, mouth: estuary, meander: 4}
  - {set: river, where: "near(spring, 1.5) and land and not mountain"}

  # Villages are drawn in Tiled. They bring the tags road, built and field, and their villagers.
  - {set: plot, where: green and not mountain and not river}
  - {scatter: village, where: "inside(plot, 6.5)", spacing: village_spacing}
  - stamp:
      - {file: villages/market.tmx}
      - {file: villages/watch.tmx}
      - {file: villages/hamlet.tmx, weight: 0.3}  # The smallest, so it often fits alone.
    at: village
    where: plot
    footprint: yard
    drop: true

  # The hero lands on the south shore, and roads lead on from there.
  - {pick: start, where: "inside(land, 1) and not (yard or near(river, 3))", max: y - abs(x - map_width / 2) / 2}
  - {pick: boat, where: "near(start, 4) and not near(land, 1.5)", optional: true}
  - roads: road
    between: [start, village]
    over: land and not (built or field)
    cost: 1 + 12 * noise(9) ^ 2 + 12 * yard + 5 * near(river or mountain or not green, 1) + 30 * mountain
    bridges: {over: river, cost: 20}
  - {clear: mountain, where: "near(road, 1.5)", quiet: true}  # A pass, where there was no way round.
  - {set: crag, where: "rock > 0.72 and inside(mountain, 1.5)"}
  - {set: snowy, where: "rock > 0.77 and inside(crag, 1.5)", quiet: true}

  # Biomes. Each terrain is a share of the cell that fades into its neighbours.
  - themes:
      highland: {where: "near(mountain, 3)", terrain: {conifers: 1, turf: 0.7 - wet}}
      forest:
        where: green and wet > 0.55
        terrain: broadleaf
        cells: [{place: chest, probability: 0.002, where: not (road or river or yard)}]
      meadow:
        where: green and wet < 0.38
        terrain: pasture
        cells: [{place: sheep, probability: 0.015, where: not (road or river or yard)}]
      plain: {where: green, terrain: turf}
    blend: 4
  - {terrain: {shady: broadleaf + conifers, sunny: pasture, grassy: turf}}
  - {set: wild, where: "land and not (mountain or river or road or yard or near(any_marker, 1))"}
  - {set: tree, where: "wild and chance(if(green, 0.012 + 0.8 * (broadleaf + conifers) ^ 2, 0.06 * inside(land, 1.5)))"}

  - {set: walkable, where: land and (road or not river) and not (mountain or built or tree)}
  - {process: chest, where: "not reachable(start, walkable)", into: none, quiet: true}

  # Tiles, from the sea bed up.
  - {paint: sea, tile: sea}
  - {autotile: shallows, terrain: shallows, where: "near(land, 2.3) or inland > -3.5"}
  - {autotile: sand, terrain: sand, where: land}
  - {autotile: grass, terrain: grass, where: green}
  - {autotile: cover, terrain: woodland, where: "shady and inside(green, 1.5) and not yard"}
  - {autotile: cover, terrain: meadow, where: "sunny and inside(green, 1.5)"}
  - {autotile: cliffs, terrain: highland, where: mountain}
  - {autotile: crags, terrain: highland, where: crag}
  - {autotile: snow, terrain: snow, where: snowy, quiet: true}
  - {autotile: water, terrain: river, where: river, joins: estuary}
  - {paint: water, tile: river_mouth, where: estuary}
  - {autotile: roads, terrain: road, where: road}
  - {autotile: roads, terrain: field, where: field}

  - {paint: things, tile: wave, where: inland < -6 and chance(0.03)}
  - paint: things
    where: wild and chance(0.07 + 0.15 * pasture)
    tile: {shell: not green, tuft: green, flowers: 3 * pasture, reeds: "9 * near(river, 1)"}
  - paint: things
    where: tree
    tile: {palm: not green, oak: broadleaf + turf / 9, pine: 3 * conifers, bush: 0.05 * green, boulder: 0.02}
  - paint: things
    where: (inside(mountain, 1.5) and not crag or inside(crag, 1.5)) and chance(noise(5))
    tile: {peak: 4 * (not snowy), pine: not snowy, snow_peak: 4 * snowy, snow_pine: snowy}
  - {paint: things, tile: {bridge_across: bridge_across, bridge_down: bridge_down}, where: road and river}

entities:
  start: {tile: hero}
  village: {tile: signpost}
  villager: {tile: villager}
  sheep: {tile: sheep}
  chest: {tile: chest}
  boat: {tile: boat}

require:
  - count(start) == 1
  - count(village) >= 1
  - count(river) > 0 or radius < 32  # An islet may have no mountain to feed one.
  - connected(start or village or chest, walkable)
