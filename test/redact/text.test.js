import { expect, test } from 'vitest';
import { redactText } from '../../src/redact/text.ts';
import { lines } from '../helpers/classify.js';

// Each line has § where the secret goes.
test.each(lines`
  tool --password § --next x
  tool --SourceEndpoint.Password:§
  PGPASSWORD=§ psql
  export DB_PASSWORD_PROD="§ §"; ls
  {"login_password": "§", "name": "a"}
  {"port":1,"apiKey":§,"name":"a"}
  "{\"AccessKeySecret\":\"§\",\"name\":\"a\"}"
  {"Credentials": {"SecurityToken": "§"}}
  [{"Name": "DB_PASSWORD", "Value": "§"}]
  run(["tool", "--access-key-secret", "§"])
  connect(user='a', passwd='§')
  os.environ["API_TOKEN"] = "§"
  db_password: § §
  <AccessKeySecret>§</AccessKeySecret>
  https://ims.example.com/?SecurityToken=§&Action=Check&Signature=§
  mysql://root:§@db.example.com/app
  curl -H "Authorization: Bearer §" https://example.com
  CREATE USER a IDENTIFIED BY '§';
  echo 'root:§' | chpasswd
  tool config set channels.chat.token §
  ossutil ls -k §
  mysql -u root -p§ app
  curl -u admin:§ https://example.com
`)('the secret in %s is masked', (line) => {
  const redacted = redactText(line.replaceAll('§', 'Tr0ub4dor-3'));
  expect(redacted.replace('admin:', '')).toBe(
    line.replace('admin:', '').replace('§ §', '§').replaceAll('§', 'REDACTED'),
  );
});

test.each(lines`
  --ClientToken abc --NextToken abc --SecretName db --PasswordInherit true --KeyPairName k --KeyId k
  docker login --password-stdin registry.example.com
  The token has expired, and the password was refused.
  curl -sk https://example.com/transaction/<signature> -o a
  read -p "Password: " reply
  PWD=/tmp bypass=1 author=me max_tokens=5
  https://example.com:8080/a@b
`)('%s is left alone', (line) => {
  expect(redactText(line)).toBe(line);
});

test('a quote inside a secret does not end it', () => {
  expect(redactText(String.raw`{"password":"a\"b","name":"c"}`)).toBe('{"password":"REDACTED","name":"c"}');
});

test('a private key is masked, even when it is cut short', () => {
  const start = '-----BEGIN RSA PRIVATE KEY-----';
  expect(redactText(`${start}\nMIIE\nabc=\n-----END RSA PRIVATE KEY-----`)).toBe(
    `${start}REDACTED-----END RSA PRIVATE KEY-----`,
  );
  expect(redactText(`${start}\nMIIE`)).toBe(`${start}REDACTED`);
});
