#include "driver/front_end.hpp"

#include <algorithm>
#include <cctype>

#include "driver/embedded.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "syntax/print.hpp"
#include "typing/strict.hpp"

namespace mincc::driver {
namespace {

/// "List" for "list.ml".
Name module_name(const Path& path) {
  std::string name = path.stem();
  name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return Name(name);
}

syntax::Dialect dialect(const Options& options) {
  return options.mincaml ? syntax::Dialect::MinCaml : syntax::Dialect::OCaml;
}

typing::Library embedded_library(Sources& sources) {
  typing::Library library;
  for (const EmbeddedFile& file : library_files()) library.modules.push_back(module_name(file.name));
  library.parse = [&sources, modules = library.modules](Name module) {
    const EmbeddedFile& file = library_files()[std::ranges::find(modules, module) - modules.begin()];
    return syntax::parse(sources.add("stdlib/" + std::string(file.name), std::string(file.text), true));
  };
  return library;
}

}  // namespace

Parsed parse_files(Session& session, const Words& paths) {
  Parsed parsed;
  const auto parse = [&](const Path& path) {
    const SourceFile& file = session.sources.add(path, read_file(path));
    return &parsed.trees.emplace_back(syntax::parse(file, dialect(session.options)));
  };
  for (const Path path : paths) {
    typing::Unit unit{module_name(path), parse(path)};
    if (!session.options.mincaml) {
      if (std::ranges::count(parsed.units, unit.module, &typing::Unit::module))
        fail("two files would both be the module " + unit.module.string());
      if (const Path interface = Path(path).replace_extension(".mli"); exists(interface))
        unit.interface = parse(interface);
    }
    parsed.units.push_back(unit);
  }
  return parsed;
}

Listing print(const Parsed& parsed) {
  Listing listing;
  for (const syntax::Tree& tree : parsed.trees) listing.text += syntax::print(tree);
  return listing;
}

typing::Program check_types(Session& session, const Parsed& parsed) {
  auto [program, diagnostics] = typing::check(parsed.units, embedded_library(session.sources),
                                              session.sources, dialect(session.options));
  session.report_all(diagnostics);
  if (session.options.strict)
    for (const typing::Unit& unit : parsed.units)
      session.report_all(typing::check_strict(*unit.implementation));
  if (session.recording) session.recording->types = typing::typed_spans(*program, session.sources);
  return std::move(*program);
}

}  // namespace mincc::driver
