// Coast: an overworld of sea, beaches, meadows, woods, cliffs and hamlets.
//
// Edges run up, right, down, left. Each names the ground at its two corners,
// read clockwise: D deep water, W shallows, S sand, G grass, F forest,
// H highland. A tile's place in the list is its place in tiles.png.
export const definition = {
  options: { wrap: false, mutualExceptions: true },
  tileset: { image: 'tiles.png', tileSize: 16 },
  tiles: [
    // Meadow. The plain tiles far outweigh the borders, so regions grow large.
    { name: 'grass', edges: ['GG', 'GG', 'GG', 'GG'], symmetry: 'mirror', weight: 75 },
    { name: 'clover', edges: ['GG', 'GG', 'GG', 'GG'], symmetry: 'mirror', weight: 17 },
    { name: 'bush', edges: ['GG', 'GG', 'GG', 'GG'], weight: 3 },
    { name: 'tufts', edges: ['GG', 'GG', 'GG', 'GG'], weight: 50 },
    { name: 'daisies', edges: ['GG', 'GG', 'GG', 'GG'], weight: 9 },
    { name: 'poppies', edges: ['GG', 'GG', 'GG', 'GG'], weight: 4 },
    { name: 'boulder', edges: ['GG', 'GG', 'GG', 'GG'], weight: 1.5 },
    { name: 'oak', edges: ['GG', 'GG', 'GG', 'GG'], weight: 6 },

    // The coast is three rings: dune, surf and shelf. There is no plain sand or plain
    // shallows, and a ring may not face itself, so each one follows the last.
    // Bans on two like corners in a row keep the bends wide. A ban holds both
    // ways, so only one of the two tiles needs to state it.
    { name: 'dune-n', edges: ['SS', 'SG', 'GG', 'GS'], type: 'dune', weight: 1.6, exceptions: { up: ['dune'] } },
    { name: 'dune-s', edges: ['GG', 'GS', 'SS', 'SG'], type: 'dune', weight: 1.6, exceptions: { down: ['dune'] } },
    { name: 'dune-w', edges: ['SG', 'GG', 'GS', 'SS'], type: 'dune', symmetry: 'mirror', weight: 1.6, exceptions: { left: ['dune'] } },
    { name: 'dune-nw', edges: ['SS', 'SG', 'GS', 'SS'], type: 'dune', symmetry: 'mirror', weight: 1.6, exceptions: { up: ['dune'], left: ['dune', 'cove-s'] } },
    { name: 'dune-sw', edges: ['SG', 'GS', 'SS', 'SS'], type: 'dune', symmetry: 'mirror', weight: 1.6, exceptions: { down: ['dune'], left: ['dune', 'cove-n'] } },
    { name: 'dune-inner-nw', edges: ['SG', 'GG', 'GG', 'GS'], type: 'hollow', symmetry: 'mirror', weight: 3.3, exceptions: { up: ['hollow'], left: ['hollow'] } },
    { name: 'dune-inner-sw', edges: ['GG', 'GG', 'GS', 'SG'], type: 'hollow', symmetry: 'mirror', weight: 3.3, exceptions: { down: ['hollow'], left: ['hollow'] } },
    { name: 'palm-nw', edges: ['SS', 'SG', 'GS', 'SS'], type: 'dune', symmetry: 'mirror', weight: 0.8, exceptions: { up: ['dune'], left: ['dune', 'cove-s'] } },
    { name: 'palm-sw', edges: ['SG', 'GS', 'SS', 'SS'], type: 'dune', symmetry: 'mirror', weight: 0.8, exceptions: { down: ['dune'], left: ['dune', 'cove-n'] } },

    // Surf. Flat art has no up, so one drawing serves all four turns.
    { name: 'surf', edges: ['SS', 'SW', 'WW', 'WS'], type: 'surf', symmetry: 'rotate', weight: 1, exceptions: { up: ['surf'], down: ['surf', 'cape'] } },
    { name: 'surf-wavy', edges: ['SS', 'SW', 'WW', 'WS'], type: 'surf', symmetry: 'rotate', weight: 1, exceptions: { up: ['surf'], down: ['surf', 'cape'] } },
    { name: 'cape-n', edges: ['WS', 'SW', 'WW', 'WW'], type: 'cape', symmetry: 'mirror', weight: 2.1, exceptions: { right: ['cape'], left: ['cape', 'deep-n'] } },
    { name: 'cape-s', edges: ['WW', 'WS', 'SW', 'WW'], type: 'cape', symmetry: 'mirror', weight: 2.1, exceptions: { up: ['cape'], right: ['cape'], down: ['cape'], left: ['cape', 'deep-s'] } },
    { name: 'cove-n', edges: ['SW', 'WS', 'SS', 'SS'], type: 'cove-n', symmetry: 'mirror', weight: 1.5, exceptions: { right: ['cove-n'], down: ['surf'], left: ['surf', 'cove-n'] } },
    { name: 'cove-s', edges: ['SS', 'SW', 'WS', 'SS'], type: 'cove-s', symmetry: 'mirror', weight: 1.5, exceptions: { up: ['surf', 'cove-n'], right: ['cove-s'], down: ['cove-n'], left: ['surf', 'cove-n', 'cove-s'] } },

    // The shelf, where shallows drop to deep water.
    { name: 'shelf', edges: ['WW', 'WD', 'DD', 'DW'], type: 'shelf', symmetry: 'rotate', weight: 1.5, exceptions: { up: ['shelf'] } },
    { name: 'bank', edges: ['WD', 'DD', 'DD', 'DW'], type: 'bank', symmetry: 'rotate', weight: 2.4, exceptions: { up: ['bank'], left: ['bank'] } },
    { name: 'deep-n', edges: ['WD', 'DW', 'WW', 'WW'], type: 'deep-n', symmetry: 'mirror', weight: 2, exceptions: { right: ['deep-n'], down: ['shelf'], left: ['shelf', 'deep-n'] } },
    { name: 'deep-s', edges: ['WW', 'WD', 'DW', 'WW'], type: 'deep-s', symmetry: 'mirror', weight: 2, exceptions: { up: ['shelf', 'deep-n'], right: ['deep-s'], down: ['deep-n'], left: ['shelf', 'deep-n', 'deep-s'] } },
    { name: 'reef', edges: ['WD', 'DD', 'DW', 'WW'], type: 'shelf', symmetry: 'mirror', weight: 0.18, exceptions: { left: ['shelf'] } },

    // Open sea.
    { name: 'sea', edges: ['DD', 'DD', 'DD', 'DD'], weight: 100 },
    { name: 'swell', edges: ['DD', 'DD', 'DD', 'DD'], symmetry: 'mirror', weight: 45 },
    { name: 'whitecap', edges: ['DD', 'DD', 'DD', 'DD'], weight: 9 },
    { name: 'sloop', edges: ['DD', 'DD', 'DD', 'DD'], weight: 0.7 },

    // Woods: a tree stands on every F corner. Trees have an up and are lit from
    // the left, so each border is drawn on its own.
    { name: 'wood', edges: ['FF', 'FF', 'FF', 'FF'], weight: 60 },
    { name: 'wood-pine', edges: ['FF', 'FF', 'FF', 'FF'], weight: 45 },
    { name: 'wood-birch', edges: ['FF', 'FF', 'FF', 'FF'], weight: 35 },
    { name: 'wood-n', edges: ['GG', 'GF', 'FF', 'FG'], type: 'eave', weight: 7, exceptions: { down: ['eave'] } },
    { name: 'wood-e', edges: ['FG', 'GG', 'GF', 'FF'], type: 'eave', weight: 7, exceptions: { left: ['eave'] } },
    { name: 'wood-s', edges: ['FF', 'FG', 'GG', 'GF'], type: 'eave', weight: 7, exceptions: { up: ['eave'] } },
    { name: 'wood-w', edges: ['GF', 'FF', 'FG', 'GG'], type: 'eave', weight: 7, exceptions: { right: ['eave'] } },
    { name: 'wood-nw', edges: ['GG', 'GF', 'FG', 'GG'], weight: 5.6 },
    { name: 'wood-ne', edges: ['GG', 'GG', 'GF', 'FG'], weight: 5.6 },
    { name: 'wood-se', edges: ['FG', 'GG', 'GG', 'GF'], weight: 5.6 },
    { name: 'wood-sw', edges: ['GF', 'FG', 'GG', 'GG'], weight: 5.6 },
    { name: 'wood-inner-nw', edges: ['GF', 'FF', 'FF', 'FG'], weight: 3.4 },
    { name: 'wood-inner-ne', edges: ['FG', 'GF', 'FF', 'FF'], weight: 3.4 },
    { name: 'wood-inner-se', edges: ['FF', 'FG', 'GF', 'FF'], weight: 3.4 },
    { name: 'wood-inner-sw', edges: ['FF', 'FF', 'FG', 'GF'], weight: 3.4 },

    // Highland. The bans keep it more than one corner thick.
    { name: 'heath', edges: ['HH', 'HH', 'HH', 'HH'], weight: 18 },
    { name: 'heather', edges: ['HH', 'HH', 'HH', 'HH'], weight: 7.5 },
    { name: 'heath-pine', edges: ['HH', 'HH', 'HH', 'HH'], weight: 12 },
    { name: 'heath-stones', edges: ['HH', 'HH', 'HH', 'HH'], weight: 1.8 },
    { name: 'cliff-n', edges: ['GG', 'GH', 'HH', 'HG'], type: 'cliff', weight: 1.1, exceptions: { down: ['cliff'] } },
    { name: 'cliff-s', edges: ['HH', 'HG', 'GG', 'GH'], type: 'cliff', weight: 1.1, exceptions: { up: ['cliff'] } },
    { name: 'cliff-w', edges: ['GH', 'HH', 'HG', 'GG'], type: 'cliff', symmetry: 'mirror', weight: 1.1, exceptions: { right: ['cliff'] } },
    { name: 'cliff-nw', edges: ['GG', 'GH', 'HG', 'GG'], type: 'spur', symmetry: 'mirror', weight: 1.1, exceptions: { right: ['spur'], down: ['spur'] } },
    { name: 'cliff-sw', edges: ['GH', 'HG', 'GG', 'GG'], type: 'spur', symmetry: 'mirror', weight: 1.1, exceptions: { up: ['spur'], right: ['spur'] } },
    { name: 'cliff-inner-nw', edges: ['GH', 'HH', 'HH', 'HG'], type: 'gully', symmetry: 'mirror', weight: 0.7, exceptions: { up: ['gully'], left: ['gully'] } },
    { name: 'cliff-inner-sw', edges: ['HH', 'HH', 'HG', 'GH'], type: 'gully', symmetry: 'mirror', weight: 0.7, exceptions: { down: ['gully'], left: ['gully'] } },
    { name: 'cave', edges: ['HH', 'HG', 'GG', 'GH'], type: 'cliff', weight: 0.11, exceptions: { up: ['cliff'] } },

    // Roads. The r in the middle of an edge only fits another road, so each one
    // runs on until a building ends it.
    { name: 'road', edges: ['GrG', 'GG', 'GrG', 'GG'], symmetry: 'I', weight: 1.5 },
    { name: 'road-bend', edges: ['GrG', 'GrG', 'GG', 'GG'], type: 'bend', symmetry: 'rotate', weight: 0.7, exceptions: { up: ['bend'], right: ['bend'] } },
    { name: 'road-fork', edges: ['GrG', 'GrG', 'GrG', 'GG'], type: 'bend', symmetry: 'rotate', weight: 0.38, exceptions: { up: ['bend'], right: ['bend'], down: ['bend'] } },
    { name: 'hut', edges: ['GG', 'GG', 'GrG', 'GG'], type: 'home', weight: 1, exceptions: { down: ['home'] } },
    { name: 'hut-side', edges: ['GG', 'GrG', 'GG', 'GG'], type: 'home', symmetry: 'mirror', weight: 0.25, exceptions: { right: ['home'] } },
    { name: 'well', edges: ['GrG', 'GG', 'GG', 'GG'], type: 'home', weight: 0.1, exceptions: { up: ['home'] } },

    // Pieces larger than a cell. Each inner seam has a label of its own.
    { name: 'cottage-nw', edges: ['GG', 'c1', 'c2', 'GG'], weight: 1.6 },
    { name: 'cottage-ne', edges: ['GG', 'GG', 'c3', '1c'], weight: 1.6 },
    { name: 'cottage-sw', edges: ['2c', 'c4', 'GrG', 'GG'], type: 'home', weight: 1.6, exceptions: { down: ['home'] } },
    { name: 'cottage-se', edges: ['3c', 'GG', 'GG', '4c'], weight: 1.6 },
    { name: 'wheat-nw', edges: ['GG', 'w1', 'w2', 'GG'], weight: 1 },
    { name: 'wheat-ne', edges: ['GG', 'GG', 'w3', '1w'], weight: 1 },
    { name: 'wheat-sw', edges: ['2w', 'w4', 'GG', 'GG'], weight: 1 },
    { name: 'wheat-se', edges: ['3w', 'GG', 'GG', '4w'], weight: 1 },
    { name: 'lighthouse-top', edges: ['DD', 'DD', 'l1', 'DD'], weight: 0.3 },
    { name: 'lighthouse-foot', edges: ['1l', 'DD', 'DD', 'DD'], weight: 0.3 },
    { name: 'pier', edges: ['SS', 'SW', 'WpW', 'WS'], type: 'surf', weight: 0.28, exceptions: { up: ['surf'] } },
    { name: 'pier-end', edges: ['WpW', 'WD', 'DD', 'DW'], weight: 0.12 },
  ],
};
