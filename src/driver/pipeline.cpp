#include "driver/pipeline.hpp"

#include "blocks/build.hpp"
#include "blocks/print.hpp"
#include "blocks/verify.hpp"
#include "closure/convert.hpp"
#include "closure/passes.hpp"
#include "driver/back_end.hpp"
#include "driver/blocks_text.hpp"
#include "driver/front_end.hpp"
#include "driver/schedule.hpp"
#include "knormal/normalise.hpp"
#include "knormal/passes.hpp"
#include "knormal/print.hpp"
#include "knormal/verify.hpp"
#include "mono/monomorphise.hpp"
#include "mono/print.hpp"
#include "opt/lower_integers.hpp"
#include "opt/passes.hpp"
#include "typing/print.hpp"
#include "virtual_asm/place_data.hpp"

namespace mincc::driver {
namespace {

// Each line: the lowest -O level, the name, the function and, the first time that it runs, what it does.
// clang-format off
const Schedule<knormal::Program> on_knormal{"knormal", "normalise", knormal::print, knormal::verify, {
  {1, "split-groups", knormal::split_groups, "splits each `let rec` into the functions that need each other"},
  {2, "static-arguments", knormal::bind_static_arguments, "lets a recursive function be cloned for the function that it is given"},
  {1, "simplify", knormal::simplify, "inlines, folds constants, decides known branches and drops dead code"},
  {2, "uncurry", knormal::uncurry, "merges a function with the one that it returns"},
  {2, "split-groups", knormal::split_groups},
  {2, "static-arguments", knormal::bind_static_arguments},
  {2, "simplify", knormal::simplify},
  {1, "constructor-loops", knormal::loop_under_constructors, "turns `x :: f rest` into a loop"},
  {1, "split-groups", knormal::split_groups},
  {1, "contify", knormal::contify, "turns functions that always return to one place into loops there"},
  {2, "share-partials", knormal::share_partial_applications, "gives the partial applications of a function one code"},
}};
const Schedule<knormal::Program> on_closures{"closure", "", knormal::print, knormal::verify, {
  {1, "flatten-closures", closure::flatten, "passes what a function captures in registers, where no object is needed"},
  {2, "closure-flow", closure::find_call_targets, "finds the functions that each call can reach"},
  {0, "convert-closures", closure::convert, "makes each function closed, and calls known ones directly"},
  {2, "direct-calls", closure::call_directly, "calls directly where only a few functions can be reached"},
  {1, "unused-arguments", closure::remove_unused_arguments, "removes the parameters and results that nothing needs"},
}};
const Schedule<knormal::Program> on_virtual_assembly{"virtual", "", knormal::print, knormal::verify, {
  {0, "place-data", virtual_asm::place_data, "gives top-level values and constant data static addresses"},
}};
const Schedule<blocks::Program, opt::Context> on_blocks{"blocks", "build-blocks", blocks::print, blocks::verify, {
  {1, "remove-unused-functions", opt::remove_unused_functions, "drops the functions that nothing calls"},
  {1, "loop-tail-calls", opt::loop_tail_calls, "turns a function's tail calls of itself into jumps"},
  {1, "replace-scalars", opt::replace_scalars, "keeps the fields of objects that do not escape in variables"},
  {1, "summarise-effects", opt::summarise_effects, "finds what each function may read, write and raise"},
  {1, "number-values", opt::number_values, "folds constants, and reuses what was computed, loaded or tested"},
  {1, "simplify-branches", opt::simplify_branches, "skips empty blocks, and joins blocks that follow each other"},
  {1, "remove-dead-code", opt::remove_dead_code, "drops the instructions that nothing depends on"},
  {2, "load-through-null", opt::load_through_null, "reads a field that has a default for null without a branch"},
  {2, "inline-base-cases", opt::inline_base_cases, "tries a recursive function's base cases before calling it"},
  {2, "inline-calls", opt::inline_calls, "replaces calls by small bodies, and by larger ones in loops"},
  {2, "replace-scalars", opt::replace_scalars},
  {2, "simplify-branches", opt::simplify_branches},
  {2, "load-through-null", opt::load_through_null},
  {2, "thread-jumps", opt::thread_jumps, "goes round a test whose outcome the way in decides"},
  {2, "accumulate-calls", opt::accumulate_calls, "turns a recursion under + or * into a loop"},
  {2, "number-values", opt::number_values},
  {2, "simplify-branches", opt::simplify_branches},
  {2, "mask-remainders", opt::mask_remainders, "tests a remainder by a power of two with a mask"},
  {2, "nest-loops", opt::nest_loops, "splits a loop that walks a grid into two"},
  {2, "rotate-loops", opt::rotate_loops, "moves a loop's test from its top to its bottom"},
  {2, "factor-phis", opt::factor_phis, "computes after a join what each way into it computes"},
  {2, "simplify-branches", opt::simplify_branches},
  {2, "unroll-recursion", opt::unroll_recursion, "inlines a recursive function, or its base case, into itself"},
  {2, "unroll-loops", opt::unroll_loops, "replaces a loop of a few turns by copies of its body"},
  {2, "hoist-invariants", opt::hoist_invariants, "moves what is the same on every turn out of its loop"},
  {2, "number-values", opt::number_values},
  {2, "use-ranges", opt::use_ranges, "removes the bounds checks that cannot fail"},
  {2, "version-loops", opt::version_loops, "makes a loop's bounds checks once, in front of it"},
  {2, "reduce-sums", opt::reduce_sums, "tries one subtraction before dividing for (a + b) mod m"},
  {2, "number-values", opt::number_values},
  {2, "remove-dead-stores", opt::remove_dead_stores, "drops a store that is overwritten before it is read"},
  {2, "remove-dead-code", opt::remove_dead_code},
  {2, "simplify-branches", opt::simplify_branches},
  {2, "merge-arms", opt::merge_arms, "runs one copy of two arms that differ only in their values"},
  {2, "convert-ifs", opt::convert_ifs, "chooses between cheap values without a branch"},
  {2, "sink-instructions", opt::sink_instructions, "moves an instruction into the branch that needs it"},
  {1, "expand-switches", opt::expand_switches, "turns a Switch with few cases into Ifs"},
  {1, "copy-returns", opt::copy_returns, "gives each way to a return a return of its own"},
  {1, "simplify-branches", opt::simplify_branches},
  {0, "remark-on-costs", opt::remark_on_costs, "for --remarks, notes the allocations and checks that remain"},
}};
const Schedule<blocks::Program, opt::Context> on_words{"lowered", "", blocks::print, blocks::verify, {
  {0, "lower-integers", opt::lower_integers, "turns 63-bit integers into machine words"},
  {2, "number-values", opt::number_values},
  {1, "remove-dead-code", opt::remove_dead_code},
  {2, "hoist-invariants", opt::hoist_invariants},
}};
// clang-format on

std::optional<blocks::Program> source_to_blocks(Session& session, const Words& paths) {
  const Parsed parsed = session.timed("parse", [&] { return parse_files(session, paths); });
  if (session.reached("syntax", [&] { return print(parsed); })) return {};

  typing::Program typed = session.timed("type", [&] { return check_types(session, parsed); });
  if (session.reached("types", [&] { return typing::print(typed); })) return {};

  auto ground = session.timed("monomorphise", [&] { return mono::monomorphise(typed, session.sources); });
  if (session.reached("mono", [&] { return mono::print(ground); })) return {};

  const auto checks = session.options.unsafe ? knormal::BoundsChecks::Off : knormal::BoundsChecks::On;
  auto tree = session.timed("normalise", [&] { return knormal::normalise(ground, checks); });
  if (run_stage(on_knormal, tree, session)) return {};
  if (run_stage(on_closures, tree, session)) return {};
  if (run_stage(on_virtual_assembly, tree, session)) return {};
  return session.timed("build-blocks", [&] { return blocks::build(std::move(tree)); });
}

}  // namespace

std::string compile(Session& session, const Inputs& inputs) {
  check_pass_names({on_knormal.labels(), on_closures.labels(), on_virtual_assembly.labels(),
                    on_blocks.labels(), on_words.labels()},
                   session.options);
  std::optional<blocks::Program> program =
      inputs.blocks.empty() ? source_to_blocks(session, inputs.sources) : read_blocks(session, inputs.blocks);
  if (!program) return {};

  run_passes(on_blocks, *program, session);
  if (!session.options.pipe_through.empty()) program = pipe_through(session, *program);
  if (reached_blocks(session, *program)) return {};

  if (run_stage(on_words, *program, session)) return {};
  return session.timed("machine-code", [&] { return generate_code(session, std::move(*program)); });
}

std::string describe_passes() {
  return describe_passes("On K-normal form", on_knormal.labels()) +
         describe_passes("On closed functions", on_closures.labels()) +
         describe_passes("On virtual assembly", on_virtual_assembly.labels()) +
         describe_passes("On blocks", on_blocks.labels()) +
         describe_passes("On lowered blocks", on_words.labels());
}

}  // namespace mincc::driver
