#pragma once

#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// One entry, as it stands in its file.
Property read_property(Fields fields);

/// The owner's own properties. Classes among them have all their members.
Properties read_properties(Fields& owner, Reading& reading);

/// Adds what the project's class of that name gives `owner`, where it has no value of its own.
Properties with_class_defaults(Properties properties, const std::string& class_name, ClassUse use,
                               const Fields& owner, Reading& reading);

/// The owner's own properties, and the defaults of the class that its "class" names.
Properties read_classed_properties(Fields& owner, ClassUse use, Reading& reading);

}  // namespace tileloom::formats::tiled
