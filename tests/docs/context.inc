// What the manual's fragments of C++ take for granted.

using namespace tileloom;

struct Texture {};
struct Door : Spawned {
    Door(Scene& scene, const Shape& shape);
};
struct Arena {
    void enqueue(std::function<void()> task);
};

extern Map map;
extern Recipe recipe;
extern RulesFile file;
extern TileLayer &layer, &ground;
extern Layer& entity_layer;
extern Point cell;
extern Size window_size;
extern Vec2 player, eye, target;
extern Rect camera;
extern Box camera_box;
extern double milliseconds;
extern bool playing;
extern CollisionTracker tracker;
extern Scene scene;
extern Node& actors;
extern Arena arena;
extern Spawner spawner;
extern SpawnContext context;
extern Result<Streamer> streamer;
extern Result<StreamReport> report;
extern std::map<std::pair<int, int>, SpawnSet> spawned;

extern "C" void* SDL_GL_GetProcAddress(const char* name);
void spark(Vec2 point, Vec2 normal);
void show(const Map& level);
std::shared_ptr<Texture> upload(const char* path);
