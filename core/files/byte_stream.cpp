#include "core/files/byte_stream.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/files/limits.h"

#include <format>
#include <memory>

namespace contactscope {
namespace {

/// `head`, then the rest. Copies share one position, as copies of any stream do.
ByteStream prefixed(std::string head, ByteStream rest)
{
    auto state = std::make_shared<std::pair<std::string, std::size_t>>(std::move(head), 0);
    return [state, rest = std::move(rest)](std::span<char> buffer) {
        const std::size_t count = state->first.copy(buffer.data(), buffer.size(), state->second);
        state->second += count;
        return count + (rest && count < buffer.size() ? rest(buffer.subspan(count)) : 0);
    };
}

} // namespace

ByteStream streamOf(std::string bytes)
{
    return prefixed(std::move(bytes), nullptr);
}

ByteStream cancellable(ByteStream stream, const Progress& progress)
{
    return [stream = std::move(stream), progress = progress.cancelOnly()](std::span<char> buffer) {
        progress.checkpoint();
        return stream(buffer);
    };
}

std::string peek(ByteStream& stream, std::size_t count)
{
    std::string head(count, '\0');
    head.resize(stream(head));
    stream = prefixed(head, head.size() == count ? std::move(stream) : nullptr);
    return head;
}

ByteStream withinWholeFileLimit(std::string name, ByteStream stream)
{
    return [name = std::move(name), stream = std::move(stream),
            total = std::make_shared<std::size_t>()](std::span<char> buffer) {
        const std::size_t count = stream(buffer);
        *total += count;
        if (*total > limits::wholeFileBytes) {
            throw InputError(std::format("{}: a file of this kind may take at most {} GiB.",
                                         printable(name), limits::wholeFileBytes >> 30U));
        }
        return count;
    };
}

std::string readAll(const std::string& name, const ByteStream& stream)
{
    const ByteStream limited = withinWholeFileLimit(name, stream);
    std::string bytes;
    std::vector<char> block(streamBlockBytes);
    while (const std::size_t count = limited(block)) {
        bytes.append(block.data(), count);
    }
    return bytes;
}

} // namespace contactscope
