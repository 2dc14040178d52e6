#define _GNU_SOURCE /* NOLINT: for CLONE_NEWUSER and MAP_ANONYMOUS */
#include "client/tool/sandbox/syscall_filter.h"

#ifdef __linux__

#include "base/numbers.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

/* They seem not to exist, so that libraries take their other ways. */
static const int ABSENT[] = {
    /* The kernel's key rings hold the user's secrets, and no namespace hides them. */
    SCMP_SYS(add_key),
    SCMP_SYS(keyctl),
    SCMP_SYS(request_key),
    /* The sandbox's first process has no limits, and it is the one that ends all the others. */
    SCMP_SYS(ptrace),
    SCMP_SYS(process_vm_writev),
    SCMP_SYS(pidfd_getfd),
    /* These hold memory that counts against no process. */
    SCMP_SYS(memfd_create),
    SCMP_SYS(memfd_secret),
    SCMP_SYS(shmget),
    SCMP_SYS(msgget),
    SCMP_SYS(semget),
    SCMP_SYS(mq_open),
    /* A filter cannot see what these are asked to do. */
    SCMP_SYS(clone3),
    SCMP_SYS(io_uring_setup),
    /* No bot needs these large parts of the kernel. */
    SCMP_SYS(bpf),
    SCMP_SYS(perf_event_open),
    SCMP_SYS(userfaultfd),
    SCMP_SYS(syslog),
};

static int add_rules(scmp_filter_ctx filter)
{
    const scmp_datum_t shared_memory = MAP_SHARED | MAP_ANONYMOUS;
    const struct {
        int call;
        struct scmp_arg_cmp when;
    } refused[] = {
        /* In a user namespace of its own, a bot could mount a disk of any size. */
        {SCMP_SYS(unshare), SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)},
        {SCMP_SYS(clone), SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)},
        {SCMP_SYS(mmap), SCMP_A3(SCMP_CMP_MASKED_EQ, shared_memory, shared_memory)},
        /* Some families, such as a virtual machine's vsock, pass through network namespaces. */
        {SCMP_SYS(socket), SCMP_A0(SCMP_CMP_NE, AF_UNIX, 0)},
    };
    int status_code = 0;
    for (size_t i = 0; i < COUNT_OF(ABSENT) && !status_code; i++) {
        status_code = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), ABSENT[i], 0);
    }
    for (size_t i = 0; i < COUNT_OF(refused) && !status_code; i++) {
        status_code = seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), refused[i].call, 1,
                                             &refused[i].when);
    }
    return status_code;
}

/* libseccomp 2.5 writes only to a descriptor. The program is far smaller than a pipe. */
bool syscall_filter_build(bytes_t *program, error_text_t *error)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    uv_file ends[2];
    int status_code = filter ? add_rules(filter) : -ENOSYS;
    status_code = status_code ? status_code : uv_pipe(ends, 0, 0);
    if (!status_code) {
        status_code = seccomp_export_bpf(filter, ends[1]);
        close(ends[1]);
        uint8_t block[4096];
        for (ssize_t size; (size = read(ends[0], block, sizeof block)) > 0;) {
            bytes_add(program, block, (size_t)size);
        }
        close(ends[0]);
    }
    seccomp_release(filter);
    return !status_code || FAIL(error, "seccomp: %s", strerror(-status_code));
}

#else

bool syscall_filter_build(bytes_t *program, error_text_t *error)
{
    (void)program;
    return FAIL(error, "bubblewrap runs only on Linux");
}

#endif
