// Crypt: a dungeon in three-quarter view, on two layers, with closed-off rooms filled in.
//
// Edges run up, right, down, left. Each names its two corners, read clockwise:
// F floor, R rock. A tile's place in the list is its place in tiles.png.
export const definition = {
  options: { collapseType: 'layers', numLayers: 2 },
  tileset: { image: 'tiles.png', tileSize: 16 },
  tiles: [
    // Tiles 0 and 1 are the floorIndex and fillIndex named below.
    { name: 'floor', edges: ['FF', 'FF', 'FF', 'FF'], weight: 110 },
    { name: 'rock', edges: ['RR', 'RR', 'RR', 'RR'], weight: 45 },
    { name: 'rock-seam', edges: ['RR', 'RR', 'RR', 'RR'], symmetry: 'mirror', weight: 11 },

    // Wall tops on layer 1 overhang the floor, so a player can stand behind them.
    { name: 'ledge', edges: ['FF', 'FR', 'RR', 'RF'], layer: 1, weight: 26 },
    { name: 'ledge-nw', edges: ['FF', 'FR', 'RF', 'FF'], layer: 1, weight: 6 },
    { name: 'ledge-ne', edges: ['FF', 'FF', 'FR', 'RF'], layer: 1, weight: 6 },

    // With those, every mix of corners has a tile, so any room can be filled in or
    // tunnelled to. Straight walls outweigh corners to keep the rooms square.
    { name: 'face', edges: ['RR', 'RF', 'FF', 'FR'], weight: 18 },
    { name: 'face-sw', edges: ['FR', 'RF', 'FF', 'FF'], weight: 6 },
    { name: 'face-se', edges: ['RF', 'FF', 'FF', 'FR'], weight: 6 },
    { name: 'side-w', edges: ['FR', 'RR', 'RF', 'FF'], weight: 13 },
    { name: 'side-e', edges: ['RF', 'FF', 'FR', 'RR'], weight: 13 },
    { name: 'nook-nw', edges: ['RR', 'RF', 'FR', 'RR'], weight: 0.7 },
    { name: 'nook-ne', edges: ['RR', 'RR', 'RF', 'FR'], weight: 0.7 },
    { name: 'nook-se', edges: ['FR', 'RR', 'RR', 'RF'], weight: 0.7 },
    { name: 'nook-sw', edges: ['RF', 'FR', 'RR', 'RR'], weight: 0.7 },
    { name: 'pinch-nw', edges: ['RF', 'FR', 'RF', 'FR'], weight: 0.01 },
    { name: 'pinch-ne', edges: ['FR', 'RF', 'FR', 'RF'], weight: 0.01 },

    // Wall ornaments, never two side by side.
    { name: 'torch', edges: ['RR', 'RF', 'FF', 'FR'], type: 'ornament', weight: 7.4, exceptions: { left: ['ornament'], right: ['ornament'] } },
    { name: 'banner', edges: ['RR', 'RF', 'FF', 'FR'], type: 'ornament', weight: 2.6, exceptions: { left: ['ornament'], right: ['ornament'] } },
    { name: 'ossuary', edges: ['RR', 'RF', 'FF', 'FR'], type: 'ornament', weight: 1.9, exceptions: { left: ['ornament'], right: ['ornament'] } },
    { name: 'grate', edges: ['RR', 'RF', 'FF', 'FR'], type: 'ornament', weight: 1.3, exceptions: { left: ['ornament'], right: ['ornament'] } },
    { name: 'ivy', edges: ['RR', 'RF', 'FF', 'FR'], type: 'ornament', weight: 2.2, exceptions: { left: ['ornament'], right: ['ornament'] } },

    // Litter on layer 1 leaves the floor beneath it walkable.
    { name: 'crack', edges: ['FF', 'FF', 'FF', 'FF'], symmetry: 'mirror', layer: 1, weight: 5 },
    { name: 'worn-slab', edges: ['FF', 'FF', 'FF', 'FF'], layer: 1, weight: 9 },
    { name: 'moss', edges: ['FF', 'FF', 'FF', 'FF'], symmetry: 'mirror', layer: 1, weight: 3.5 },
    { name: 'rubble', edges: ['FF', 'FF', 'FF', 'FF'], layer: 1, weight: 2.5 },
    { name: 'bones', edges: ['FF', 'FF', 'FF', 'FF'], layer: 1, weight: 1.6 },
    { name: 'puddle', edges: ['FF', 'FF', 'FF', 'FF'], layer: 1, weight: 1.2 },
    { name: 'candles', edges: ['FF', 'FF', 'FF', 'FF'], layer: 1, weight: 0.7 },

    // Furniture stays on layer 0, so it blocks the way.
    { name: 'tomb', edges: ['FF', 'FF', 'FF', 'FF'], weight: 0.7 },
    { name: 'chest', edges: ['FF', 'FF', 'FF', 'FF'], weight: 0.35 },
    { name: 'urns', edges: ['FF', 'FF', 'FF', 'FF'], weight: 0.6 },
  ],
  // Layer 1 has no fillTile, so it is empty wherever the tile is on layer 0.
  layers: { 0: { fillTile: 0 } },
  post: { smallRooms: { handler: 'fill', floorIndex: 0, fillIndex: 1 } },
};
