# Scattered rock, which gives a rectangle and an outline for every few cells.
tileloom: 1
tilesets: ../../examples/dig/cave.tsx
steps:
  - {paint: ground, tile: cave 0, where: chance(0.4)}
collision: {from: nothing}
