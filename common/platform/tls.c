#include "platform/tls.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/prefetch.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define DNS_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.*"

/* OpenSSL reads and writes these buffers directly, during a call. Its memory BIOs would keep their
 * own buffers for each connection, which on a busy server miss the cache at every tick. */
struct tls {
    SSL *ssl;
    BIO *bio;
    span_t unread;
    bytes_t *wire;
};

static void *or_abort(void *made)
{
    if (!made) {
        abort(); /* out of memory */
    }
    return made;
}

static int read_received(BIO *bio, char *to, size_t size, size_t *taken)
{
    tls_t *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (tls->unread.size == 0) {
        BIO_set_retry_read(bio);
        return false;
    }
    *taken = size < tls->unread.size ? size : tls->unread.size;
    memcpy(to, tls->unread.data, *taken);
    tls->unread = span_skip(tls->unread, *taken);
    return true;
}

static int write_to_wire(BIO *bio, const char *from, size_t size, size_t *taken)
{
    const tls_t *tls = BIO_get_data(bio);
    bytes_add(tls->wire, from, size);
    *taken = size;
    return true;
}

static long take_command(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static BIO_METHOD *passage;

static void create_passage(void)
{
    passage = or_abort(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "passage"));
    BIO_meth_set_read_ex(passage, read_received);
    BIO_meth_set_write_ex(passage, write_to_wire);
    BIO_meth_set_ctrl(passage, take_command);
}

/* Looking is cheaper than clearing, and there is seldom anything. */
static void forget_errors(void)
{
    if (ERR_peek_error() != 0) {
        ERR_clear_error();
    }
}

const char *tls_take_error(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? reason : "no reason was given";
}

SSL_CTX *tls_context_create(void)
{
    SSL_CTX *context = or_abort(SSL_CTX_new(TLS_method()));
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_options(context, SSL_OP_NO_TICKET | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    /* A server takes any listed group that a client opens with, so the slow ones are left out. */
    SSL_CTX_set1_groups_list(context, "X25519:P-256");
    ERR_clear_error(); /* a system that forbids one of those keeps its own list */
    return context;
}

static tls_t *create(SSL_CTX *context)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_passage);
    tls_t *tls = alloc_zeroed(1, sizeof *tls);
    tls->ssl = or_abort(SSL_new(context));
    BIO *bio = tls->bio = or_abort(BIO_new(passage));
    BIO_set_data(bio, tls);
    BIO_set_init(bio, true);
    SSL_set_bio(tls->ssl, bio, bio);
    SSL_set_read_ahead(tls->ssl, true);
    return tls;
}

tls_t *tls_accept(SSL_CTX *context)
{
    tls_t *tls = create(context);
    SSL_set_accept_state(tls->ssl);
    return tls;
}

static SSL_CTX *client_context;

static void create_client_context(void)
{
    client_context = tls_context_create();
}

tls_t *tls_connect(const char *host, bytes_t *wire)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_client_context);
    tls_t *tls = create(client_context);
    ASN1_OCTET_STRING *number = a2i_IPADDRESS(host);
    if (!number) {
        SSL_set_tlsext_host_name(tls->ssl, host);
    }
    ASN1_OCTET_STRING_free(number);
    tls->wire = wire;
    SSL_connect(tls->ssl);
    ERR_clear_error();
    return tls;
}

void tls_destroy(tls_t *tls)
{
    if (tls) {
        SSL_free(tls->ssl);
        free(tls);
    }
}

bool tls_has_sent_finished(const tls_t *tls)
{
    uint8_t first = 0;
    return SSL_get_finished(tls->ssl, &first, sizeof first) > 0;
}

/* OpenSSL's structs are opaque, but what every record needs is near their beginnings. */
void tls_prefetch(const tls_t *tls)
{
    prefetch(tls->bio, 2 * CACHE_LINE);
    prefetch(tls->ssl, 6 * CACHE_LINE);
}

tls_state_t tls_receive(tls_t *tls, span_t received, bytes_t *plain, bytes_t *wire,
                        error_text_t *error)
{
    forget_errors();
    tls->unread = received;
    tls->wire = wire;
    uint8_t block[4096];
    int size = 0;
    while ((size = SSL_read(tls->ssl, block, sizeof block)) > 0) {
        bytes_add(plain, block, (size_t)size);
        if (tls->unread.size == 0 && !SSL_has_pending(tls->ssl)) {
            return TLS_OPEN;
        }
    }
    int status_code = SSL_get_error(tls->ssl, size);
    tls->unread = (span_t){0};
    if (status_code == SSL_ERROR_ZERO_RETURN) {
        return TLS_ENDED;
    }
    if (status_code != SSL_ERROR_WANT_READ) {
        error_set(error, "%s", tls_take_error());
        return TLS_BROKEN;
    }
    return SSL_is_init_finished(tls->ssl) ? TLS_OPEN : TLS_SHAKING_HANDS;
}

bool tls_send(tls_t *tls, span_t plain, bytes_t *wire)
{
    tls->wire = wire;
    return plain.size == 0 || SSL_write(tls->ssl, plain.data, (int)plain.size) > 0;
}

void tls_end(tls_t *tls, bytes_t *wire)
{
    tls->wire = wire;
    SSL_shutdown(tls->ssl);
}

/* Reading it is slow, so that is done once, and only when the server is no longer kept waiting. */
static X509_STORE *trust_store;

static void read_trust_store(void)
{
    trust_store = or_abort(X509_STORE_new());
    X509_STORE_set_default_paths(trust_store);
}

/* `wanted` holds the name or the address that the certificate must be for. */
static bool verify(const tls_t *tls, const X509_VERIFY_PARAM *wanted)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, read_trust_store);
    X509_STORE_CTX *check = or_abort(X509_STORE_CTX_new());
    bool valid = X509_STORE_CTX_init(check, trust_store, SSL_get0_peer_certificate(tls->ssl),
                                     SSL_get_peer_cert_chain(tls->ssl)) &&
                 X509_STORE_CTX_set_default(check, "ssl_server") &&
                 X509_VERIFY_PARAM_set1(X509_STORE_CTX_get0_param(check), wanted);
    if (valid) {
        X509_VERIFY_PARAM_set_auth_level(X509_STORE_CTX_get0_param(check),
                                         SSL_get_security_level(tls->ssl));
        valid = X509_verify_cert(check) == 1;
    }
    X509_STORE_CTX_free(check);
    ERR_clear_error();
    return valid;
}

void tls_fingerprint(const tls_t *tls, char fingerprint[FINGERPRINT_SIZE])
{
    /* Without resumption, TLS 1.3 cannot finish without a certificate. */
    fingerprint_of(or_abort(SSL_get0_peer_certificate(tls->ssl)), fingerprint);
}

bool tls_is_valid_for(const tls_t *tls, const char *host)
{
    X509 *certificate = SSL_get0_peer_certificate(tls->ssl);
    /* A server's own certificate names no host, so most games never read the store. */
    if (X509_check_ip_asc(certificate, host, 0) != 1 &&
        X509_check_host(certificate, host, 0, 0, NULL) != 1) {
        return false;
    }
    X509_VERIFY_PARAM *wanted = or_abort(X509_VERIFY_PARAM_new());
    X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    bool valid = (X509_VERIFY_PARAM_set1_ip_asc(wanted, host) ||
                  X509_VERIFY_PARAM_set1_host(wanted, host, 0)) &&
                 verify(tls, wanted);
    X509_VERIFY_PARAM_free(wanted);
    return valid;
}

/* OpenSSL would take a name that starts with a dot for every name below it. */
static bool copy_dns_name(const ASN1_STRING *text, char *name, size_t size)
{
    size_t length = (size_t)ASN1_STRING_length(text);
    if (length == 0 || length >= size) {
        return false;
    }
    memcpy(name, ASN1_STRING_get0_data(text), length);
    name[length] = 0;
    return name[0] != '.' && strspn(name, DNS_CHARACTERS) == length;
}

bool tls_public_name(const tls_t *tls, char *name, size_t size)
{
    GENERAL_NAMES *names =
        X509_get_ext_d2i(SSL_get0_peer_certificate(tls->ssl), NID_subject_alt_name, NULL, NULL);
    bool found = false;
    for (int i = 0; i < sk_GENERAL_NAME_num(names) && !found; i++) {
        const GENERAL_NAME *entry = sk_GENERAL_NAME_value(names, i);
        found = entry->type == GEN_DNS && copy_dns_name(entry->d.dNSName, name, size);
    }
    GENERAL_NAMES_free(names);
    return found && tls_is_valid_for(tls, name);
}
