#include "driver/schedule.hpp"

#include <fmt/format.h>

#include "driver/failure.hpp"

namespace mincc::driver {

std::vector<std::size_t> choose_passes(const std::vector<PassLabel>& labels, const Options& options) {
  std::vector<std::size_t> chosen;
  const auto choose_all = [&](auto wanted) {
    for (std::size_t index = 0; index < labels.size(); ++index) {
      const PassLabel& pass = labels[index];
      if (wanted(pass) && (pass.level == 0 || !std::ranges::count(options.disabled_passes, pass.name)))
        chosen.push_back(index);
    }
  };
  const int level = options.passes ? 0 : options.level;
  choose_all([&](const PassLabel& pass) { return pass.level <= level; });
  for (const std::string& name : options.passes.value_or(Words{}))
    choose_all([&](const PassLabel& pass) {
      return pass.name == name && pass.level > 0 && !pass.description.empty();
    });
  return chosen;
}

void check_pass_names(const std::vector<std::vector<PassLabel>>& schedules, const Options& options) {
  std::vector<PassLabel> labels;
  for (const auto& schedule : schedules) labels.insert(labels.end(), schedule.begin(), schedule.end());
  const auto check = [&](const std::string& name, bool must_be_optional) {
    if (!std::ranges::count(labels, name, &PassLabel::name))
      fail("there is no pass called " + name, {"mincc --list-passes lists them"});
    const auto is_optional = [&](const PassLabel& pass) { return pass.name == name && pass.level > 0; };
    if (must_be_optional && std::ranges::none_of(labels, is_optional))
      fail("the pass " + name + " always runs, so it cannot be chosen or left out");
  };
  for (const std::string& name : options.passes.value_or(Words{})) check(name, true);
  for (const std::string& name : options.disabled_passes) check(name, true);
  for (const std::string& name : options.dump_after)
    if (name != "all" && name != "normalise" && name != "build-blocks") check(name, false);
}

std::string describe_passes(std::string_view heading, const std::vector<PassLabel>& labels) {
  std::string lines;
  for (const auto& [level, name, description] : labels)
    if (!description.empty()) lines += fmt::format("  {:22} -O{}  {}\n", name, level, description);
  return lines.empty() ? lines : fmt::format("{}:\n{}", heading, lines);
}

void verify_after(Session& session, std::string_view culprit, const std::function<void()>& verify) {
  if (!session.options.verify) return;
  try {
    session.timed("verify", verify);
  } catch (const std::exception& fault) {
    throw std::logic_error(fmt::format("after {}: {}", culprit, fault.what()));
  }
}

}  // namespace mincc::driver
