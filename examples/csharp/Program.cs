// Generates a level, describes it, and saves it.
//
//     mcs -out:level.exe Program.cs Tileloom.cs && mono level.exe RULES SEED OUTPUT...
using System;
using System.Linq;
using Tileloom;

static class Program
{
    static int Main(string[] arguments)
    {
        if (arguments.Length < 2 || !ulong.TryParse(arguments[1], out ulong seed))
        {
            Console.Error.WriteLine("usage: level RULES SEED OUTPUT...");
            return 2;
        }
        try
        {
            using (Rules rules = Rules.Load(arguments[0]))
            using (Level level = rules.Generate(seed))
            {
                for (int layer = 0; layer < level.LayerNames.Length; layer++)
                    Console.WriteLine($"{level.LayerNames[layer]}: {level.ReadLayer(layer).Count(tile => tile >= 0)} tiles");
                Console.WriteLine($"{level.ReadWalkable()?.Count(cell => cell != 0) ?? 0} cells can be walked on");
                foreach (Entity entity in level.ReadEntities())
                    Console.WriteLine(FormattableString.Invariant($"{entity.Class} at {entity.X}, {entity.Y}"));
                foreach (string path in arguments.Skip(2)) level.Save(path);
            }
            return 0;
        }
        catch (TileloomException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
