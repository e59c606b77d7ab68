# Many small regions, each of which gets a tunnel to every neighbour.
tileloom: 1
retries: 0
tilesets: {colors: {floor: silver, rock: black}}
steps:
  - {set: floor, where: chance(0.3)}
  - {join: floor, loops: 1}
  - {paint: ground, tile: {floor: floor, rock: not floor}}
