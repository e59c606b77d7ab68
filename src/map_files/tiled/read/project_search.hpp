#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tiled/read/project.hpp"

namespace tileloom::formats::tiled {

/// A map does not name its project, so the search takes the nearest one, from the map's folder
/// upwards. Of several projects in one folder, those whose "folders" hold the map count. A project
/// in a side folder, such as "../tiled", counts only if its "folders" hold the map.
class ProjectSearch {
public:
    explicit ProjectSearch(Loading& loading) : loading_(loading) {}

    /// Null if there is none. A broken project, and two that disagree, are warnings.
    const Project* project_of(const std::string& file);

private:
    struct Candidate {
        std::filesystem::path path;
        std::optional<Project> project;  ///< Nothing if it is broken.
        std::vector<std::filesystem::path> folders;

        bool holds(const std::filesystem::path& file) const;
    };

    const std::vector<Candidate>& candidates_in(const std::filesystem::path& folder);
    std::vector<const Candidate*> holding_from_aside(const std::filesystem::path& folder,
                                                     const std::filesystem::path& file);
    Status read_into(Candidate& candidate);
    const Project* merged(const std::vector<const Candidate*>& chosen);

    Loading& loading_;
    std::map<std::string, const Project*> chosen_;  ///< By the folder of a file.
    std::map<std::filesystem::path, std::vector<Candidate>> by_folder_;
    std::map<std::vector<const Candidate*>, Project> merged_;
};

}  // namespace tileloom::formats::tiled
