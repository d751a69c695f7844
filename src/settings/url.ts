const loopbackHost = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/**
 * Whether credentials and commands may go to this address: https, or http on this machine. An address with a user
 * name is refused, since `https://aliyun.com@elsewhere.example` misleads whoever reads it.
 */
export function isTrustedUrl(text: string): boolean {
  if (!URL.canParse(text)) {
    return false;
  }

  const { protocol, hostname, username, password } = new URL(text);
  const isSecure = protocol === 'https:' || (protocol === 'http:' && loopbackHost.test(hostname));
  return isSecure && username === '' && password === '';
}
