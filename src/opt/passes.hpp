// The passes over blocks. Each is in the file of its name, which says what it does; driver/pipeline.cpp puts
// them in order. A pass takes and leaves blocks that the verifier accepts, and returns whether it changed
// them.
#pragma once

#include "opt/context.hpp"

namespace mincc::opt {

bool simplify_branches(Function& function, Context& context);
bool remove_dead_code(Function& function, Context& context);
bool number_values(Function& function, Context& context);
bool loop_tail_calls(Function& function, Context& context);
bool replace_scalars(Function& function, Context& context);
bool thread_jumps(Function& function, Context& context);
bool use_ranges(Function& function, Context& context);
bool mask_remainders(Function& function, Context& context);
bool reduce_sums(Function& function, Context& context);
bool nest_loops(Function& function, Context& context);
bool rotate_loops(Function& function, Context& context);
bool factor_phis(Function& function, Context& context);
bool hoist_invariants(Function& function, Context& context);
bool version_loops(Function& function, Context& context);
bool unroll_loops(Function& function, Context& context);
bool sink_instructions(Function& function, Context& context);
bool merge_arms(Function& function, Context& context);
bool convert_ifs(Function& function, Context& context);
bool copy_returns(Function& function, Context& context);
bool expand_switches(Function& function, Context& context);
bool unroll_recursion(Function& function, Context& context);
bool accumulate_calls(Function& function, Context& context);
bool remove_dead_stores(Function& function, Context& context);
bool remark_on_costs(Function& function, Context& context);

bool summarise_effects(Context& context);
bool inline_base_cases(Context& context);
bool inline_calls(Context& context);
bool load_through_null(Context& context);
bool remove_unused_functions(Context& context);

}  // namespace mincc::opt
