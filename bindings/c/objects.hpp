#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include <tileloom/map/object.hpp>

#include "errors.hpp"

/// C structures, and all that they point to.
struct tileloom_objects {
    /// The reference is valid until the next call.
    tileloom_object& add(const tileloom::MapObject& object);
    const std::vector<tileloom_object>& list() const { return list_; }

private:
    const char* keep(std::string text);
    void flatten(const std::string& name, const tileloom::PropertyValue& value);

    std::vector<tileloom_object> list_;
    std::deque<std::string> texts_;
    std::deque<std::vector<tileloom_property>> properties_;
    std::deque<std::vector<double>> points_;
};

namespace tileloom::c {

using MadeObjects = Result<std::unique_ptr<tileloom_objects>>;

}  // namespace tileloom::c
