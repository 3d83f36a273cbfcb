// The C half of histogram.ml. An int is a long, and an array is the address of its first element.

/// Adds to counts[n] the number of words of n letters in `text`. Longer ones count in the last place.
void count_word_lengths(const char* text, long* counts, long size) {
  long length = 0;
  do {
    if (*text != ' ' && *text != '\0') {
      length++;
    } else if (length > 0) {
      counts[length < size ? length : size - 1]++;
      length = 0;
    }
  } while (*text++ != '\0');
}
