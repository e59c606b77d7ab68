# Too little floor to hang together, and a way from corner to corner.
tileloom: 1
retries: 0
tilesets: {colors: {floor: silver, wall: black}}
steps:
  - wfc:
      floor: {edges: any}
      wall: {edges: any}
    layer: ground
    tags: {walkable: floor}
    path: {at: x + y == 0 or x + y == map_width + map_height - 2}
