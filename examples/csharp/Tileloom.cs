// The part of tileloom.h that a game needs to make levels. Copy it into a Unity or Godot project.
using System;
using System.Runtime.InteropServices;

namespace Tileloom
{
    public sealed class TileloomException : Exception
    {
        /// <summary>As in tileloom.h: 4 means that another seed might succeed.</summary>
        public int Code { get; }

        internal TileloomException(int code, string text) : base(text) { Code = code; }
    }

    public struct Entity
    {
        public string Id, Class;
        /// <summary>In cells.</summary>
        public double X, Y;
    }

    /// <summary>A recipe or a rule file, loaded once for any number of levels.</summary>
    public sealed class Rules : SafeHandle
    {
        Rules() : base(IntPtr.Zero, true) { }

        public static Rules Load(string path)
        {
            Native.Check(Native.tileloom_rules_load(path, IntPtr.Zero, out Rules rules));
            return rules;
        }

        public Level Generate(ulong seed)
        {
            Native.Check(Native.tileloom_generate(this, seed, IntPtr.Zero, IntPtr.Zero, out Level level));
            return level;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.tileloom_rules_free(handle);
            return true;
        }
    }

    public sealed class Level : SafeHandle
    {
        Level() : base(IntPtr.Zero, true) { }

        Native.LevelInfo Info => Marshal.PtrToStructure<Native.LevelInfo>(Native.tileloom_level_describe(this));

        public int Width => Info.Width;
        public int Height => Info.Height;
        public string[] LayerNames => Native.Texts(Info.LayerNames, Info.LayerCount);
        public string[] TileNames => Native.Texts(Info.TileNames, Info.TileCount);

        /// <summary>Row by row, indices into <see cref="TileNames"/>. An empty cell is -1.</summary>
        public int[] ReadLayer(int layer)
        {
            var cells = new int[Width * Height];
            Native.Check(Native.tileloom_level_read_layer(this, layer, cells, (UIntPtr)cells.Length));
            return cells;
        }

        /// <summary>Null if the rules do not say what can be walked on.</summary>
        public byte[] ReadWalkable()
        {
            if (Info.HasWalkable == 0) return null;
            var cells = new byte[Width * Height];
            Native.Check(Native.tileloom_level_read_walkable(this, cells, (UIntPtr)cells.Length));
            return cells;
        }

        public Entity[] ReadEntities()
        {
            Native.Check(Native.tileloom_level_entities(this, out IntPtr objects));
            try
            {
                IntPtr list = Native.tileloom_objects_list(objects, out UIntPtr count);
                var entities = new Entity[(int)count];
                for (int i = 0; i < entities.Length; i++)
                {
                    var one = Marshal.PtrToStructure<Native.Object>(list + i * Marshal.SizeOf<Native.Object>());
                    entities[i] = new Entity
                    {
                        Id = Marshal.PtrToStringUTF8(one.Id),
                        Class = Marshal.PtrToStringUTF8(one.ClassName),
                        X = one.X,
                        Y = one.Y,
                    };
                }
                return entities;
            }
            finally
            {
                Native.tileloom_objects_free(objects);
            }
        }

        public void Save(string path) => Native.Check(Native.tileloom_level_save(this, path, IntPtr.Zero));

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.tileloom_level_free(handle);
            return true;
        }
    }

    static class Native
    {
        const string Library = "tileloom";
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [StructLayout(LayoutKind.Sequential)]
        public struct LevelInfo
        {
            public IntPtr LayerNames, TileNames;
            public int X, Y, Width, Height, LayerCount, TileCount, HasWalkable;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Object
        {
            public double X, Y, Width, Height, Rotation;
            public IntPtr Id, Name, ClassName, Properties, Points;
            public int PropertyCount, PointCount, Shape, Layer;
            public uint Tile;
            public int TileIndex, OneWay;
        }

        public static void Check(IntPtr error)
        {
            if (error == IntPtr.Zero) return;
            var exception = new TileloomException(
                tileloom_error_code(error), Marshal.PtrToStringUTF8(tileloom_error_text(error)));
            tileloom_error_free(error);
            throw exception;
        }

        public static string[] Texts(IntPtr list, int count)
        {
            var texts = new string[count];
            for (int i = 0; i < count; i++)
                texts[i] = Marshal.PtrToStringUTF8(Marshal.ReadIntPtr(list, i * IntPtr.Size));
            return texts;
        }

        [DllImport(Library)] static extern int tileloom_error_code(IntPtr error);
        [DllImport(Library)] static extern IntPtr tileloom_error_text(IntPtr error);
        [DllImport(Library)] static extern void tileloom_error_free(IntPtr error);

        [DllImport(Library)]
        public static extern IntPtr tileloom_rules_load([MarshalAs(Utf8)] string path, IntPtr options, out Rules rules);
        [DllImport(Library)] public static extern void tileloom_rules_free(IntPtr rules);
        [DllImport(Library)]
        public static extern IntPtr tileloom_generate(Rules rules, ulong seed, IntPtr region, IntPtr options, out Level level);

        [DllImport(Library)] public static extern IntPtr tileloom_level_describe(Level level);
        [DllImport(Library)]
        public static extern IntPtr tileloom_level_read_layer(Level level, int layer, [Out] int[] cells, UIntPtr count);
        [DllImport(Library)]
        public static extern IntPtr tileloom_level_read_walkable(Level level, [Out] byte[] cells, UIntPtr count);
        [DllImport(Library)] public static extern IntPtr tileloom_level_entities(Level level, out IntPtr entities);
        [DllImport(Library)]
        public static extern IntPtr tileloom_level_save(Level level, [MarshalAs(Utf8)] string path, IntPtr options);
        [DllImport(Library)] public static extern void tileloom_level_free(IntPtr level);

        [DllImport(Library)] public static extern IntPtr tileloom_objects_list(IntPtr objects, out UIntPtr count);
        [DllImport(Library)] public static extern void tileloom_objects_free(IntPtr objects);
    }
}
