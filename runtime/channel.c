// Buffered channels. ML holds a channel's index in the table. A function that fails returns -1 and
// leaves the reason in the text buffer; a reader returns END_OF_INPUT when there is nothing left.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime.h"
#include "text.h"

enum { BUFFER_SIZE = 65536, END_OF_INPUT = -2, CLOSED = -1, STANDARD_CHANNELS = 3 };

/// Output waits in buffer[0, next). Unread input is buffer[next, end). An output channel whose `end` is 0
/// writes straight through: it is unbuffered, or closed.
struct channel {
  char* buffer;
  size_t next, end;
  long file_offset;  ///< of the descriptor
  int descriptor;
  int is_output;
};

static char standard_buffers[STANDARD_CHANNELS][BUFFER_SIZE];
static struct channel standard_channels[STANDARD_CHANNELS] = {
    {.buffer = standard_buffers[0], .descriptor = STDIN_FILENO},
    {.buffer = standard_buffers[1], .descriptor = STDOUT_FILENO, .is_output = 1, .end = BUFFER_SIZE},
    {.buffer = standard_buffers[2], .descriptor = STDERR_FILENO, .is_output = 1, .end = BUFFER_SIZE}};

// An index is never used again, so that a closed channel stays closed.
static struct channel* channels = standard_channels;
static size_t channel_count = STANDARD_CHANNELS, channel_capacity = STANDARD_CHANNELS;

// ---- Output

static int write_through(struct channel* channel, const char* bytes, size_t count) {
  while (count > 0) {
    const ssize_t written = write(channel->descriptor, bytes, count);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return -1;
    channel->file_offset += written;
    bytes += written;
    count -= (size_t)written;
  }
  return 0;
}

/// What could not be written stays in the buffer.
static int empty_buffer(struct channel* channel) {
  const long before = channel->file_offset;
  const int status = write_through(channel, channel->buffer, channel->next);
  const size_t written = (size_t)(channel->file_offset - before);
  channel->next -= written;
  if (channel->next > 0) memmove(channel->buffer, channel->buffer + written, channel->next);
  return status;
}

long mincc_flush(long index) { return empty_buffer(&channels[index]) < 0 ? mincc_system_error(NULL) : 0; }

void mincc_flush_all(void) {
  for (size_t index = 0; index < channel_count; index++)
    if (channels[index].is_output) empty_buffer(&channels[index]);
}

long mincc_write(long index, const char* bytes, long start, long signed_count) {
  struct channel* channel = &channels[index];
  const size_t count = (size_t)signed_count;
  if (count >= channel->end - channel->next) {
    if (mincc_flush(index) < 0) return -1;
    if (count >= channel->end)
      return write_through(channel, bytes + start, count) < 0 ? mincc_system_error(NULL) : 0;
  }
  memcpy(channel->buffer + channel->next, bytes + start, count);
  channel->next += count;
  return 0;
}

long mincc_write_byte(long index, long value) {
  struct channel* channel = &channels[index];
  if (channel->next == channel->end) return mincc_write(index, &(char){(char)value}, 0, 1);
  channel->buffer[channel->next++] = (char)value;
  return 0;
}

long mincc_write_string(long index, const char* string) {
  return mincc_write(index, string, 0, mincc_length(string));
}

long mincc_write_text(long index) {
  const long count = (long)mincc_text.length;
  mincc_text.length = 0;
  return mincc_write(index, mincc_text.bytes, 0, count);
}

long mincc_is_buffered(long index) { return channels[index].end > 0; }

long mincc_set_buffered(long index, long is_buffered) {
  if (!is_buffered && mincc_flush(index) < 0) return -1;
  channels[index].end = is_buffered && channels[index].descriptor != CLOSED ? BUFFER_SIZE : 0;
  return 0;
}

// ---- Input

/// Makes sure that the buffer holds some input.
static long fill_buffer(struct channel* channel) {
  if (channel->next < channel->end) return 0;
  // A closed channel has no buffer, which qemu would report instead of the bad descriptor.
  const size_t room = channel->buffer ? BUFFER_SIZE : 0;
  ssize_t count;
  do count = read(channel->descriptor, channel->buffer, room);
  while (count < 0 && errno == EINTR);
  if (count < 0) return mincc_system_error(NULL);
  channel->file_offset += count;
  channel->next = 0;
  channel->end = (size_t)count;
  return count > 0 ? 0 : END_OF_INPUT;
}

long mincc_read_byte(long index) {
  struct channel* channel = &channels[index];
  const long status = channel->next < channel->end ? 0 : fill_buffer(channel);
  return status < 0 ? status : (unsigned char)channel->buffer[channel->next++];
}

/// Reads up to `most` bytes, and returns how many: 0 at the end of the input.
long mincc_read(long index, char* bytes, long start, long most) {
  struct channel* channel = &channels[index];
  const long status = most > 0 ? fill_buffer(channel) : END_OF_INPUT;
  if (status < 0) return status == END_OF_INPUT ? 0 : status;
  const size_t available = channel->end - channel->next;
  const size_t count = available < (size_t)most ? available : (size_t)most;
  memcpy(bytes + start, channel->buffer + channel->next, count);
  channel->next += count;
  return (long)count;
}

static void move_to_text(struct channel* channel, size_t count) {
  mincc_add_text(channel->buffer + channel->next, count);
  channel->next += count;
}

/// The input may end in the middle of a line or a token.
static long end_of_item(long status) { return status == END_OF_INPUT && mincc_text.length > 0 ? 0 : status; }

long mincc_read_line(long index) {
  struct channel* channel = &channels[index];
  long status;
  while ((status = fill_buffer(channel)) == 0) {
    const char* unread = channel->buffer + channel->next;
    const char* newline = memchr(unread, '\n', channel->end - channel->next);
    move_to_text(channel, newline ? (size_t)(newline - unread) : channel->end - channel->next);
    if (newline) {
      channel->next++;
      return 0;
    }
  }
  return end_of_item(status);
}

long mincc_read_token(long index) {
  long c;
  while ((c = mincc_read_byte(index)) >= 0) {
    if (c != ' ' && c != '\t' && c != '\r' && c != '\n')
      text_add_char((char)c);
    else if (mincc_text.length > 0)
      return 0;
  }
  return end_of_item(c);
}

long mincc_read_all(long index) {
  struct channel* channel = &channels[index];
  long status;
  while ((status = fill_buffer(channel)) == 0) move_to_text(channel, channel->end - channel->next);
  return status == END_OF_INPUT ? 0 : status;
}

// ---- Files

static void make_room_for_channel(void) {
  if (channel_count < channel_capacity) return;
  struct channel *larger = malloc(2 * channel_capacity * sizeof *larger), *old = channels;
  if (!larger) mincc_out_of_memory();
  channels = memcpy(larger, old, channel_count * sizeof *larger);
  channel_capacity *= 2;
  if (old != standard_channels) free(old);
}

/// `flag_bits` has one bit for each constructor of Stdlib.open_flag.
long mincc_open(const char* path, long flag_bits, long permissions, long is_output) {
  static const int meanings[] = {O_RDONLY, O_WRONLY, O_APPEND | O_WRONLY, O_CREAT, O_TRUNC, O_EXCL,
                                 0,        0,        O_NONBLOCK};
  int flags = O_CLOEXEC;
  for (size_t bit = 0; bit < sizeof meanings / sizeof *meanings; bit++)
    if (flag_bits >> bit & 1) flags |= meanings[bit];
  const int descriptor = mincc_is_system_name(path) ? open(path, flags, (mode_t)permissions) : -1;
  if (descriptor < 0) return mincc_system_error(path);

  char* buffer = malloc(BUFFER_SIZE);
  if (!buffer) mincc_out_of_memory();
  make_room_for_channel();
  channels[channel_count] = (struct channel){.buffer = buffer,
                                             .descriptor = descriptor,
                                             .is_output = (int)is_output,
                                             .end = is_output ? BUFFER_SIZE : 0};
  return (long)channel_count++;
}

/// Does not flush. Closing twice does nothing.
long mincc_close(long index) {
  struct channel* channel = &channels[index];
  const int descriptor = channel->descriptor;
  if (descriptor == CLOSED) return 0;
  if (index >= STANDARD_CHANNELS) free(channel->buffer);
  *channel = (struct channel){.descriptor = CLOSED, .is_output = channel->is_output};
  return close(descriptor) < 0 ? mincc_system_error(NULL) : 0;
}

long mincc_position(long index) {
  const struct channel* channel = &channels[index];
  return channel->file_offset + (long)channel->next - (channel->is_output ? 0 : (long)channel->end);
}

long mincc_seek(long index, long position) {
  struct channel* channel = &channels[index];
  if (channel->is_output) {
    if (mincc_flush(index) < 0) return -1;
  } else if (position <= channel->file_offset && position >= channel->file_offset - (long)channel->end &&
             channel->descriptor != CLOSED) {
    channel->next = channel->end - (size_t)(channel->file_offset - position);
    return 0;
  }
  if (lseek(channel->descriptor, position, SEEK_SET) < 0) return mincc_system_error(NULL);
  channel->file_offset = position;
  if (!channel->is_output) channel->next = channel->end = 0;
  return 0;
}

long mincc_file_length(long index) {
  const int descriptor = channels[index].descriptor;
  const off_t here = lseek(descriptor, 0, SEEK_CUR);
  const off_t length = here < 0 ? here : lseek(descriptor, 0, SEEK_END);
  return length < 0 || lseek(descriptor, here, SEEK_SET) < 0 ? mincc_system_error(NULL) : length;
}

long mincc_is_terminal(long index) { return isatty(channels[index].descriptor); }
