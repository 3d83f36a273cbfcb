#include "typing/missing_names.hpp"

#include <algorithm>
#include <span>
#include <string>

namespace mincc::typing {
namespace {

struct Missing {
  std::string_view module;
  std::string_view names;  ///< with a space before and after each
};

constexpr Missing missing[] = {
    {"Stdlib",
     " Arg Atomic Bigarray Callback Condition Domain Dynarray Effect Ephemeron Format LargeFile Lexing"
     " Marshal MoreLabels Mutex Nativeint Obj Oo Parsing Semaphore Str Sys_blocked_io Thread Type"
     " Undefined_recursive_module Unix Weak __FUNCTION__ __LINE_OF__ __LOC_OF__ __POS_OF__"
     " floatarray input_value nativeint output_value "},
    {"Digest", " BLAKE128 BLAKE256 BLAKE512 MD5 S "},
    {"Float", " ArrayLabels "},
    {"Gc",
     " Memprof alarm counters create_alarm delete_alarm finalise finalise_last finalise_release"
     " get_minor_free print_stat quick_stat stat "},
    {"In_channel", " input_bigarray really_input_bigarray "},
    {"Int64", " of_nativeint to_nativeint "},
    {"Out_channel", " output_bigarray "},
    {"Printexc",
     " Slot backtrace_slot location raw_backtrace_slot"
     " backtrace_slots default_uncaught_exception_handler exn_slot_id exn_slot_name get_callstack"
     " get_raw_backtrace print_raw_backtrace raise_with_backtrace raw_backtrace raw_backtrace_length"
     " raw_backtrace_to_string set_uncaught_exception_handler "},
    {"Random", " nativebits nativeint nativeint_in_range "},
    {"Scanf", " bscanf_format format_from_string sscanf_format "},
    {"Sys",
     " Immediate64 Signal_default Signal_handle Signal_ignore catch_break development_version"
     " enable_runtime_warnings ocaml_release poll_actions runtime_parameters runtime_variant"
     " runtime_warnings_enabled set_signal sigabrt sigalrm sigbus sigchld sigcont sigfpe sighup sigill"
     " sigint sigkill signal signal_behavior sigpipe sigpoll sigprof sigquit sigsegv sigstop sigsys"
     " sigterm sigtrap sigtstp sigttin sigttou sigurg sigusr1 sigusr2 sigvtalrm sigxcpu sigxfsz "},
};

constexpr Missing removed[] = {
    {"Stdlib", " Genlex Pervasives Sort Stream "},
    {"Array", " create_matrix make_float "},
    {"Bytes", " capitalize lowercase uncapitalize uppercase "},
    {"Char", " lowercase uppercase "},
    {"Lazy", " lazy_from_fun lazy_from_val lazy_is_val "},
    {"Scanf", " fscanf kfscanf "},
    {"String", " capitalize copy create fill lowercase set uncapitalize uppercase "},
};

bool lists(std::span<const Missing> table, std::string_view module, std::string_view name) {
  const std::string word = " " + std::string(name) + " ";
  return std::ranges::any_of(table, [&](const Missing& row) {
    return row.module == module && row.names.find(word) != std::string_view::npos;
  });
}

}  // namespace

bool ocaml_has(std::string_view module, std::string_view name) { return lists(missing, module, name); }
bool ocaml_had(std::string_view module, std::string_view name) { return lists(removed, module, name); }

}  // namespace mincc::typing
