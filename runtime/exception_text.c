// Writes an exception into the text buffer, as `Printexc.to_string` shows it. The compiler derives a function
// that calls `mincc_describe_name`, then one of the others for each argument.
#include "runtime.h"
#include "text.h"

void mincc_put_int(long value);
void mincc_put_float(double x);
void mincc_put_string(const char* string);
void mincc_put_escaped_string(const char* string);

void mincc_describe_name(const char* name) {
  const int is_exhaustion = !strcmp(name, "Out_of_memory") || !strcmp(name, "Stack_overflow");
  text_add_string(!is_exhaustion ? name : name[0] == 'O' ? "Out of memory" : "Stack overflow");
}

void mincc_describe_failure(const char* name, const char* file, long line, long column) {
  const int is_match = !strcmp(name, "Match_failure");
  text_add_string("File \"");
  mincc_put_string(file);
  text_add_string("\", line ");
  mincc_put_int(line);
  text_add_string(", characters ");
  mincc_put_int(column);
  text_add_char('-');
  mincc_put_int(column + (long)strlen(is_match ? "match" : "assert"));
  text_add_string(is_match ? ": Pattern matching failed" : ": Assertion failed");
}

/// Opens the brackets, or opens them again after an earlier argument.
static void begin_argument(void) {
  const int is_first = mincc_text.bytes[mincc_text.length - 1] != ')';
  if (!is_first) mincc_text.length--;
  text_add_string(is_first ? "(" : ", ");
}

void mincc_describe_int(long value) {
  begin_argument();
  mincc_put_int(value);
  text_add_char(')');
}

void mincc_describe_float(double x) {
  begin_argument();
  mincc_put_float(x);
  text_add_char(')');
}

void mincc_describe_string(const char* string) {
  begin_argument();
  text_add_char('"');
  mincc_put_escaped_string(string);
  text_add_string("\")");
}

void mincc_describe_other(void) {
  begin_argument();
  text_add_string("_)");
}

/// Constructors with arguments rank above every constant one, and show no number.
void mincc_describe_rank(long rank) {
  if (rank >> 31)
    mincc_describe_other();
  else
    mincc_describe_int(rank);
}

void mincc_report_described(void) {
  text_add_char('\0');
  mincc_fatal_exception(mincc_text.bytes);
}
