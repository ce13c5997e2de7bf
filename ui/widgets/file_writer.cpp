#include "ui/widgets/file_writer.h"

namespace banditlab {

void FileWriter::start(std::function<void()> work, Done done) {
    thread_.start([this, work = std::move(work), done = std::move(done)] {
        QString fault;
        try {
            work();
        } catch (const std::exception& thrown) {
            fault = thrown.what();
        }
        QMetaObject::invokeMethod(this, [done, fault] { done(fault); });
    });
}

} // namespace banditlab
