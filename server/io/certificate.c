#include "server/io/certificate.h"

#include "base/lines.h"
#include "base/product.h"
#include "platform/locked_file.h"
#include "platform/system.h"
#include "server/io/log.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

enum { PEM_SIZE_MAX = 256 << 10, VALID_DAYS = 36500 };

static bool sign_own(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_int64(X509_get_serialNumber(certificate), system_seed() | 1) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, NULL) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                      (const uint8_t *)PRODUCT_NAME " server", -1, -1, 0) &&
           X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key) &&
           X509_sign(certificate, key, EVP_sha256());
}

/* P-256, since browsers take no Ed25519 certificates. */
static bool make_own(bytes_t *pem, error_text_t *error)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    BIO *out = BIO_new(BIO_s_mem());
    bool made = key && certificate && out && sign_own(certificate, key) &&
                PEM_write_bio_X509(out, certificate) &&
                PEM_write_bio_PrivateKey(out, key, NULL, NULL, 0, NULL, NULL);
    if (made) {
        char *text = NULL;
        long size = BIO_get_mem_data(out, &text);
        bytes_add(pem, text, (size_t)size);
    }
    BIO_free(out);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made || FAIL(error, "cannot make a certificate: %s", tls_take_error());
}

static BIO *open_pem(bytes_t *pem)
{
    return BIO_new_mem_buf(bytes_text(pem), (int)pem->size);
}

/* An empty password stops OpenSSL from asking for one at the terminal. */
static char no_password[] = "";

static bool use_chain(SSL_CTX *context, bytes_t *pem, const char *name, error_text_t *error)
{
    ERR_clear_error();
    BIO *in = open_pem(pem);
    X509 *own = PEM_read_bio_X509(in, NULL, NULL, no_password);
    bool found = own;
    bool used = found && SSL_CTX_use_certificate(context, own);
    X509_free(own);
    for (X509 *issuer; used && (issuer = PEM_read_bio_X509(in, NULL, NULL, no_password));) {
        used = SSL_CTX_add1_chain_cert(context, issuer);
        X509_free(issuer);
    }
    BIO_free(in);
    if (!found) {
        return FAIL(error, "%s holds no readable certificate in PEM form", name);
    }
    return (used && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE) ||
           FAIL(error, "cannot use the certificates in %s: %s", name, tls_take_error());
}

static bool use_key(SSL_CTX *context, bytes_t *pem, const char *name, error_text_t *error)
{
    BIO *in = open_pem(pem);
    EVP_PKEY *key = PEM_read_bio_PrivateKey(in, NULL, NULL, no_password);
    BIO_free(in);
    if (!key) {
        return FAIL(error, "%s holds no private key in PEM form without a password", name);
    }
    bool fits = X509_check_private_key(SSL_CTX_get0_certificate(context), key) &&
                SSL_CTX_use_PrivateKey(context, key);
    EVP_PKEY_free(key);
    return fits || FAIL(error, "the key in %s does not belong to the certificate", name);
}

static bool read_pem(const char *path, bytes_t *pem, error_text_t *error)
{
    bytes_t file = {0};
    bool read =
        file_read(path, PEM_SIZE_MAX, &file, error) &&
        (text_from_file(bytes_span(&file), pem, error) || FAIL(error, "%s: %s", path, error->text));
    bytes_free(&file);
    return read;
}

static bool use_files(SSL_CTX *context, const char *chain_path, const char *key_path,
                      error_text_t *error)
{
    bytes_t chain = {0};
    bytes_t key = {0};
    bool used = read_pem(chain_path, &chain, error) && read_pem(key_path, &key, error) &&
                use_chain(context, &chain, chain_path, error) &&
                use_key(context, &key, key_path, error);
    bytes_free(&chain);
    bytes_free(&key);
    return used;
}

/* Of two servers that start at once, the second finds the first one's file and leaves it. */
static bool keep_unless_there(const char *path, span_t pem, error_text_t *error)
{
    if (!path[0]) {
        return FAIL(error, "there is no data folder");
    }
    int lock = locked_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    bool kept = !locked_file_is_missing(path) || file_replace(path, pem, error);
    locked_file_unlock(lock);
    return kept;
}

static bool use_kept(SSL_CTX *context, const char *path, error_text_t *error)
{
    return use_files(context, path, path, error) ||
           FAIL(error, "%s; restore it from a backup, or move it away to get a new certificate",
                error->text);
}

static bool use_own(SSL_CTX *context, const char *path, error_text_t *error)
{
    if (!locked_file_is_missing(path)) {
        return use_kept(context, path, error);
    }
    bytes_t pem = {0};
    error_text_t fault;
    bool used = make_own(&pem, error);
    if (used && keep_unless_there(path, bytes_span(&pem), &fault)) {
        used = use_kept(context, path, error);
    } else if (used) {
        log_write(LEVEL_INFO, "using a certificate for this run only: %s", fault.text);
        used = use_chain(context, &pem, "memory", error) && use_key(context, &pem, "memory", error);
    }
    bytes_free(&pem);
    return used;
}

SSL_CTX *certificate_load(const configuration_t *configuration, const char *own_path,
                          error_text_t *error)
{
    SSL_CTX *context = tls_context_create();
    const char *chain = configuration->certificate;
    const char *key = configuration->key[0] ? configuration->key : chain;
    if (!(chain[0] ? use_files(context, chain, key, error) : use_own(context, own_path, error))) {
        SSL_CTX_free(context);
        return NULL;
    }
    const X509 *certificate = SSL_CTX_get0_certificate(context);
    char fingerprint[FINGERPRINT_SIZE];
    fingerprint_of(certificate, fingerprint);
    log_write(LEVEL_INFO, "TLS certificate fingerprint (SHA-256): %s", fingerprint);
    if (X509_cmp_current_time(X509_get0_notAfter(certificate)) < 0) {
        log_write(LEVEL_INFO, "the TLS certificate has expired");
    }
    return context;
}
