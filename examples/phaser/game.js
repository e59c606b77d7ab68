// Generates a dungeon as a .tmj, and plays it. A file from `tileloom generate` loads the same way.
import * as Phaser from 'phaser';
import { generate } from 'tileloom';

const speed = 90; // Pixels a second.
const seed = new URLSearchParams(location.search).get('seed');
const { files } = await generate('../dungeon/recipe.yaml', { seed: seed ? BigInt(seed) : undefined, outputs: ['level.tmj'] });
const level = JSON.parse(new TextDecoder().decode(files['level.tmj']));

class Dungeon extends Phaser.Scene {
  /** @type {Phaser.Types.Physics.Arcade.SpriteWithDynamicBody | undefined} */
  hero;
  /** @type {Phaser.Types.Input.Keyboard.CursorKeys | undefined} */
  arrows;

  preload() {
    this.load.tilemapTiledJSON('level', level);
    for (const { name, image, tilewidth: frameWidth, tileheight: frameHeight, margin, spacing } of level.tilesets) {
      // The sheet of the layer `blocked` is made with the map. The others are the recipe's own files.
      const url = image in files ? URL.createObjectURL(new Blob([files[image]], { type: 'image/png' })) : image;
      this.load.spritesheet(name, url, { frameWidth, frameHeight, margin, spacing });
    }
  }

  create() {
    const map = this.make.tilemap({ key: 'level' });
    const tilesets = map.tilesets.flatMap(({ name }) => map.addTilesetImage(name) ?? []);
    for (const { name, visible } of map.layers) map.createLayer(name, tilesets)?.setVisible(visible);
    const blocked = /** @type {Phaser.Tilemaps.LayerData} */ (map.getLayer('blocked')).tilemapLayer;
    blocked.setCollisionByProperty({ collides: true });

    // An entity's class is its object's type, and its properties become the sprite's data.
    const spawn = (/** @type {string} */ type) => map.createFromObjects('entities', { type });
    for (const type of ['chest', 'monster', 'boss']) spawn(type);
    const doors = this.physics.add.staticGroup(spawn('door'));
    const loot = this.physics.add.staticGroup([...spawn('key'), ...spawn('treasure')]);

    const hero = /** @type {NonNullable<Dungeon['hero']>} */ (this.physics.add.existing(spawn('start')[0]));
    hero.body.setSize(10, 10);
    this.physics.add.collider(hero, blocked);
    this.physics.add.collider(hero, doors);
    this.physics.add.overlap(hero, loot, (_, touched) => {
      const item = /** @type {Phaser.GameObjects.Sprite} */ (touched);
      for (const door of [...doors.getChildren()]) if (door.getData('lock') === item.getData('lock')) door.destroy();
      item.destroy();
    });

    this.cameras.main.setZoom(3).setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(hero);
    this.arrows = this.input.keyboard?.createCursorKeys();
    this.hero = hero;
  }

  update() {
    if (!this.hero || !this.arrows) return;
    const { left, right, up, down } = this.arrows;
    this.hero.body.velocity.set(Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown)).setLength(speed);
  }
}

export const game = new Phaser.Game({ width: 960, height: 600, pixelArt: true, physics: { default: 'arcade' }, scene: Dungeon });
