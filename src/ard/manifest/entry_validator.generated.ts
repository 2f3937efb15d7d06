// Generated from schemas/entry.schema.json by "deno task generate". Do not edit.
// deno-lint-ignore-file
// @ts-nocheck: generated
import { FORMATS } from "../../io/json/formats.ts";
"use strict";
export const validate = validate20;
export default validate20;
const schema31 = {"$schema":"https://json-schema.org/draft/2020-12/schema","$ref":"#/$defs/terms","required":["identifier","displayName","type"],"oneOf":[{"required":["url"]},{"required":["data"]}],"$defs":{"terms":{"type":"object","properties":{"@context":{"type":["string","object","array"],"format":"uri"},"@id":{"type":"string"},"identifier":{"type":"string","minLength":1,"anyOf":[{"$ref":"#/$defs/identifier-2026-08"},{"$ref":"#/$defs/identifier-2026-11"}]},"displayName":{"type":"string","minLength":1},"type":{"type":"string","minLength":1},"url":{"type":"string","format":"uri"},"data":{"type":"object"},"description":{"type":"string"},"version":{"type":"string"},"updatedAt":{"type":"string","anyOf":[{"format":"date-time"},{"format":"date"},{"$ref":"#/$defs/loose-timestamp"}]},"representativeQueries":{"type":"array","items":{"type":"string"}},"capabilities":{"type":"array","items":{"type":"string"}},"tags":{"type":"array","items":{"type":"string"}},"metadata":{"type":"object","additionalProperties":{"type":["string","number","boolean","null"]}},"trustManifest":{"$ref":"#/$defs/trust-manifest"}}},"identifier-2026-08":{"pattern":"^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$"},"identifier-2026-11":{"pattern":"^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$"},"loose-timestamp":{"pattern":"^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$","not":{"pattern":"^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$"}},"trust-manifest":{"type":"object","required":["identity"],"properties":{"identity":{"type":"string","minLength":1},"identityType":{"type":"string"},"signature":{"type":"string"},"trustSchema":{"type":"object","properties":{"identifier":{"type":"string"},"version":{"type":"string"},"governanceUri":{"type":"string"},"verificationMethods":{"type":"array","items":{"type":"string"}}}},"attestations":{"type":"array","items":{"type":"object","required":["type","uri"],"properties":{"type":{"type":"string","minLength":1},"uri":{"type":"string","minLength":1},"mediaType":{"type":"string"},"digest":{"type":"string"}}}},"provenance":{"type":"array","items":{"type":"object","required":["relation","sourceId"],"properties":{"relation":{"type":"string","minLength":1},"sourceId":{"type":"string","minLength":1},"sourceDigest":{"type":"string"}}}}}}}};
const schema32 = {"type":"object","properties":{"@context":{"type":["string","object","array"],"format":"uri"},"@id":{"type":"string"},"identifier":{"type":"string","minLength":1,"anyOf":[{"$ref":"#/$defs/identifier-2026-08"},{"$ref":"#/$defs/identifier-2026-11"}]},"displayName":{"type":"string","minLength":1},"type":{"type":"string","minLength":1},"url":{"type":"string","format":"uri"},"data":{"type":"object"},"description":{"type":"string"},"version":{"type":"string"},"updatedAt":{"type":"string","anyOf":[{"format":"date-time"},{"format":"date"},{"$ref":"#/$defs/loose-timestamp"}]},"representativeQueries":{"type":"array","items":{"type":"string"}},"capabilities":{"type":"array","items":{"type":"string"}},"tags":{"type":"array","items":{"type":"string"}},"metadata":{"type":"object","additionalProperties":{"type":["string","number","boolean","null"]}},"trustManifest":{"$ref":"#/$defs/trust-manifest"}}};
const schema33 = {"pattern":"^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$"};
const schema34 = {"pattern":"^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$"};
const schema35 = {"pattern":"^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$","not":{"pattern":"^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$"}};
const schema36 = {"type":"object","required":["identity"],"properties":{"identity":{"type":"string","minLength":1},"identityType":{"type":"string"},"signature":{"type":"string"},"trustSchema":{"type":"object","properties":{"identifier":{"type":"string"},"version":{"type":"string"},"governanceUri":{"type":"string"},"verificationMethods":{"type":"array","items":{"type":"string"}}}},"attestations":{"type":"array","items":{"type":"object","required":["type","uri"],"properties":{"type":{"type":"string","minLength":1},"uri":{"type":"string","minLength":1},"mediaType":{"type":"string"},"digest":{"type":"string"}}}},"provenance":{"type":"array","items":{"type":"object","required":["relation","sourceId"],"properties":{"relation":{"type":"string","minLength":1},"sourceId":{"type":"string","minLength":1},"sourceDigest":{"type":"string"}}}}}};
const formats0 = FORMATS.uri;
const formats4 = FORMATS["date-time"];
const formats6 = FORMATS.date;
const pattern4 = new RegExp("^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$", "");
const pattern5 = new RegExp("^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$", "");
const pattern6 = new RegExp("^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$", "");
const pattern7 = new RegExp("^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$", "");
const emptyObj0 = Object.create(null);

function validate21(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate21.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["@context"] !== undefined){
let data0 = data["@context"];
if((!data0 || typeof data0 != "object") && (typeof data0 !== "string")){
const err0 = {instancePath:instancePath+"/@context",schemaPath:"#/properties/%40context/type",keyword:"type",params:{type: schema32.properties["@context"].type}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(typeof data0 === "string"){
if(!(formats0(data0))){
const err1 = {instancePath:instancePath+"/@context",schemaPath:"#/properties/%40context/format",keyword:"format",params:{format: "uri"}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
if(data["@id"] !== undefined){
if(typeof data["@id"] !== "string"){
const err2 = {instancePath:instancePath+"/@id",schemaPath:"#/properties/%40id/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
if(data.identifier !== undefined){
let data2 = data.identifier;
const _errs7 = errors;
let valid1 = false;
const _errs8 = errors;
if(typeof data2 === "string"){
if(!pattern4.test(data2)){
const err3 = {instancePath:instancePath+"/identifier",schemaPath:"#/$defs/identifier-2026-08/pattern",keyword:"pattern",params:{pattern: "^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
}
var _valid0 = _errs8 === errors;
valid1 = valid1 || _valid0;
const _errs10 = errors;
if(typeof data2 === "string"){
if(!pattern5.test(data2)){
const err4 = {instancePath:instancePath+"/identifier",schemaPath:"#/$defs/identifier-2026-11/pattern",keyword:"pattern",params:{pattern: "^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$"}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
var _valid0 = _errs10 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err5 = {instancePath:instancePath+"/identifier",schemaPath:"#/properties/identifier/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
else {
errors = _errs7;
if(vErrors !== null){
if(_errs7){
vErrors.length = _errs7;
}
else {
vErrors = null;
}
}
}
if(typeof data2 === "string"){
if(data2.length < 1){
const err6 = {instancePath:instancePath+"/identifier",schemaPath:"#/properties/identifier/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
}
else {
const err7 = {instancePath:instancePath+"/identifier",schemaPath:"#/properties/identifier/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
}
if(data.displayName !== undefined){
let data3 = data.displayName;
if(typeof data3 === "string"){
if(data3.length < 1){
const err8 = {instancePath:instancePath+"/displayName",schemaPath:"#/properties/displayName/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
else {
const err9 = {instancePath:instancePath+"/displayName",schemaPath:"#/properties/displayName/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
if(data.type !== undefined){
let data4 = data.type;
if(typeof data4 === "string"){
if(data4.length < 1){
const err10 = {instancePath:instancePath+"/type",schemaPath:"#/properties/type/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
else {
const err11 = {instancePath:instancePath+"/type",schemaPath:"#/properties/type/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
if(data.url !== undefined){
let data5 = data.url;
if(typeof data5 === "string"){
if(!(formats0(data5))){
const err12 = {instancePath:instancePath+"/url",schemaPath:"#/properties/url/format",keyword:"format",params:{format: "uri"}};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
}
else {
const err13 = {instancePath:instancePath+"/url",schemaPath:"#/properties/url/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
if(data.data !== undefined){
let data6 = data.data;
if(!(data6 && typeof data6 == "object" && !Array.isArray(data6))){
const err14 = {instancePath:instancePath+"/data",schemaPath:"#/properties/data/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
if(data.description !== undefined){
if(typeof data.description !== "string"){
const err15 = {instancePath:instancePath+"/description",schemaPath:"#/properties/description/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
if(data.version !== undefined){
if(typeof data.version !== "string"){
const err16 = {instancePath:instancePath+"/version",schemaPath:"#/properties/version/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
}
if(data.updatedAt !== undefined){
let data9 = data.updatedAt;
if(typeof data9 !== "string"){
const err17 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/properties/updatedAt/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
const _errs26 = errors;
let valid4 = false;
const _errs27 = errors;
if(typeof data9 === "string"){
if(!(formats4(data9))){
const err18 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/properties/updatedAt/anyOf/0/format",keyword:"format",params:{format: "date-time"}};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
}
var _valid1 = _errs27 === errors;
valid4 = valid4 || _valid1;
const _errs28 = errors;
if(typeof data9 === "string"){
if(!(formats6(data9))){
const err19 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/properties/updatedAt/anyOf/1/format",keyword:"format",params:{format: "date"}};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
}
var _valid1 = _errs28 === errors;
valid4 = valid4 || _valid1;
const _errs29 = errors;
const _errs31 = errors;
const _errs32 = errors;
if(typeof data9 === "string"){
if(!pattern6.test(data9)){
const err20 = {};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
}
var valid6 = _errs32 === errors;
if(valid6){
const err21 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/$defs/loose-timestamp/not",keyword:"not",params:{}};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
else {
errors = _errs31;
if(vErrors !== null){
if(_errs31){
vErrors.length = _errs31;
}
else {
vErrors = null;
}
}
}
if(typeof data9 === "string"){
if(!pattern7.test(data9)){
const err22 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/$defs/loose-timestamp/pattern",keyword:"pattern",params:{pattern: "^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$"}};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
}
}
var _valid1 = _errs29 === errors;
valid4 = valid4 || _valid1;
if(!valid4){
const err23 = {instancePath:instancePath+"/updatedAt",schemaPath:"#/properties/updatedAt/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
else {
errors = _errs26;
if(vErrors !== null){
if(_errs26){
vErrors.length = _errs26;
}
else {
vErrors = null;
}
}
}
}
if(data.representativeQueries !== undefined){
let data10 = data.representativeQueries;
if(Array.isArray(data10)){
const len0 = data10.length;
for(let i0=0; i0<len0; i0++){
if(typeof data10[i0] !== "string"){
const err24 = {instancePath:instancePath+"/representativeQueries/" + i0,schemaPath:"#/properties/representativeQueries/items/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
}
}
else {
const err25 = {instancePath:instancePath+"/representativeQueries",schemaPath:"#/properties/representativeQueries/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
}
if(data.capabilities !== undefined){
let data12 = data.capabilities;
if(Array.isArray(data12)){
const len1 = data12.length;
for(let i1=0; i1<len1; i1++){
if(typeof data12[i1] !== "string"){
const err26 = {instancePath:instancePath+"/capabilities/" + i1,schemaPath:"#/properties/capabilities/items/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
}
}
}
else {
const err27 = {instancePath:instancePath+"/capabilities",schemaPath:"#/properties/capabilities/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
}
if(data.tags !== undefined){
let data14 = data.tags;
if(Array.isArray(data14)){
const len2 = data14.length;
for(let i2=0; i2<len2; i2++){
if(typeof data14[i2] !== "string"){
const err28 = {instancePath:instancePath+"/tags/" + i2,schemaPath:"#/properties/tags/items/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
}
}
else {
const err29 = {instancePath:instancePath+"/tags",schemaPath:"#/properties/tags/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
}
if(data.metadata !== undefined){
let data16 = data.metadata;
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
for(const key0 in data16){
let data17 = data16[key0];
if((((typeof data17 !== "string") && (!((typeof data17 == "number") && (isFinite(data17))))) && (typeof data17 !== "boolean")) && (data17 !== null)){
const err30 = {instancePath:instancePath+"/metadata/" + key0.replace(/~/g, "~0").replace(/\//g, "~1"),schemaPath:"#/properties/metadata/additionalProperties/type",keyword:"type",params:{type: schema32.properties.metadata.additionalProperties.type}};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
}
}
}
else {
const err31 = {instancePath:instancePath+"/metadata",schemaPath:"#/properties/metadata/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
}
if(data.trustManifest !== undefined){
let data18 = data.trustManifest;
if(data18 && typeof data18 == "object" && !Array.isArray(data18)){
if(data18.identity === undefined){
const err32 = {instancePath:instancePath+"/trustManifest",schemaPath:"#/$defs/trust-manifest/required",keyword:"required",params:{missingProperty: "identity"}};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
}
if(data18.identity !== undefined){
let data19 = data18.identity;
if(typeof data19 === "string"){
if(data19.length < 1){
const err33 = {instancePath:instancePath+"/trustManifest/identity",schemaPath:"#/$defs/trust-manifest/properties/identity/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
}
else {
const err34 = {instancePath:instancePath+"/trustManifest/identity",schemaPath:"#/$defs/trust-manifest/properties/identity/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
}
}
if(data18.identityType !== undefined){
if(typeof data18.identityType !== "string"){
const err35 = {instancePath:instancePath+"/trustManifest/identityType",schemaPath:"#/$defs/trust-manifest/properties/identityType/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
}
if(data18.signature !== undefined){
if(typeof data18.signature !== "string"){
const err36 = {instancePath:instancePath+"/trustManifest/signature",schemaPath:"#/$defs/trust-manifest/properties/signature/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
}
}
if(data18.trustSchema !== undefined){
let data22 = data18.trustSchema;
if(data22 && typeof data22 == "object" && !Array.isArray(data22)){
if(data22.identifier !== undefined){
if(typeof data22.identifier !== "string"){
const err37 = {instancePath:instancePath+"/trustManifest/trustSchema/identifier",schemaPath:"#/$defs/trust-manifest/properties/trustSchema/properties/identifier/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
}
if(data22.version !== undefined){
if(typeof data22.version !== "string"){
const err38 = {instancePath:instancePath+"/trustManifest/trustSchema/version",schemaPath:"#/$defs/trust-manifest/properties/trustSchema/properties/version/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
}
}
if(data22.governanceUri !== undefined){
if(typeof data22.governanceUri !== "string"){
const err39 = {instancePath:instancePath+"/trustManifest/trustSchema/governanceUri",schemaPath:"#/$defs/trust-manifest/properties/trustSchema/properties/governanceUri/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
}
if(data22.verificationMethods !== undefined){
let data26 = data22.verificationMethods;
if(Array.isArray(data26)){
const len3 = data26.length;
for(let i3=0; i3<len3; i3++){
if(typeof data26[i3] !== "string"){
const err40 = {instancePath:instancePath+"/trustManifest/trustSchema/verificationMethods/" + i3,schemaPath:"#/$defs/trust-manifest/properties/trustSchema/properties/verificationMethods/items/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
}
}
}
else {
const err41 = {instancePath:instancePath+"/trustManifest/trustSchema/verificationMethods",schemaPath:"#/$defs/trust-manifest/properties/trustSchema/properties/verificationMethods/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err41];
}
else {
vErrors.push(err41);
}
errors++;
}
}
}
else {
const err42 = {instancePath:instancePath+"/trustManifest/trustSchema",schemaPath:"#/$defs/trust-manifest/properties/trustSchema/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
}
}
if(data18.attestations !== undefined){
let data28 = data18.attestations;
if(Array.isArray(data28)){
const len4 = data28.length;
for(let i4=0; i4<len4; i4++){
let data29 = data28[i4];
if(data29 && typeof data29 == "object" && !Array.isArray(data29)){
if(data29.type === undefined){
const err43 = {instancePath:instancePath+"/trustManifest/attestations/" + i4,schemaPath:"#/$defs/trust-manifest/properties/attestations/items/required",keyword:"required",params:{missingProperty: "type"}};
if(vErrors === null){
vErrors = [err43];
}
else {
vErrors.push(err43);
}
errors++;
}
if(data29.uri === undefined){
const err44 = {instancePath:instancePath+"/trustManifest/attestations/" + i4,schemaPath:"#/$defs/trust-manifest/properties/attestations/items/required",keyword:"required",params:{missingProperty: "uri"}};
if(vErrors === null){
vErrors = [err44];
}
else {
vErrors.push(err44);
}
errors++;
}
if(data29.type !== undefined){
let data30 = data29.type;
if(typeof data30 === "string"){
if(data30.length < 1){
const err45 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/type",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/type/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err45];
}
else {
vErrors.push(err45);
}
errors++;
}
}
else {
const err46 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/type",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/type/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err46];
}
else {
vErrors.push(err46);
}
errors++;
}
}
if(data29.uri !== undefined){
let data31 = data29.uri;
if(typeof data31 === "string"){
if(data31.length < 1){
const err47 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/uri",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/uri/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err47];
}
else {
vErrors.push(err47);
}
errors++;
}
}
else {
const err48 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/uri",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/uri/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err48];
}
else {
vErrors.push(err48);
}
errors++;
}
}
if(data29.mediaType !== undefined){
if(typeof data29.mediaType !== "string"){
const err49 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/mediaType",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/mediaType/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err49];
}
else {
vErrors.push(err49);
}
errors++;
}
}
if(data29.digest !== undefined){
if(typeof data29.digest !== "string"){
const err50 = {instancePath:instancePath+"/trustManifest/attestations/" + i4+"/digest",schemaPath:"#/$defs/trust-manifest/properties/attestations/items/properties/digest/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err50];
}
else {
vErrors.push(err50);
}
errors++;
}
}
}
else {
const err51 = {instancePath:instancePath+"/trustManifest/attestations/" + i4,schemaPath:"#/$defs/trust-manifest/properties/attestations/items/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err51];
}
else {
vErrors.push(err51);
}
errors++;
}
}
}
else {
const err52 = {instancePath:instancePath+"/trustManifest/attestations",schemaPath:"#/$defs/trust-manifest/properties/attestations/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err52];
}
else {
vErrors.push(err52);
}
errors++;
}
}
if(data18.provenance !== undefined){
let data34 = data18.provenance;
if(Array.isArray(data34)){
const len5 = data34.length;
for(let i5=0; i5<len5; i5++){
let data35 = data34[i5];
if(data35 && typeof data35 == "object" && !Array.isArray(data35)){
if(data35.relation === undefined){
const err53 = {instancePath:instancePath+"/trustManifest/provenance/" + i5,schemaPath:"#/$defs/trust-manifest/properties/provenance/items/required",keyword:"required",params:{missingProperty: "relation"}};
if(vErrors === null){
vErrors = [err53];
}
else {
vErrors.push(err53);
}
errors++;
}
if(data35.sourceId === undefined){
const err54 = {instancePath:instancePath+"/trustManifest/provenance/" + i5,schemaPath:"#/$defs/trust-manifest/properties/provenance/items/required",keyword:"required",params:{missingProperty: "sourceId"}};
if(vErrors === null){
vErrors = [err54];
}
else {
vErrors.push(err54);
}
errors++;
}
if(data35.relation !== undefined){
let data36 = data35.relation;
if(typeof data36 === "string"){
if(data36.length < 1){
const err55 = {instancePath:instancePath+"/trustManifest/provenance/" + i5+"/relation",schemaPath:"#/$defs/trust-manifest/properties/provenance/items/properties/relation/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err55];
}
else {
vErrors.push(err55);
}
errors++;
}
}
else {
const err56 = {instancePath:instancePath+"/trustManifest/provenance/" + i5+"/relation",schemaPath:"#/$defs/trust-manifest/properties/provenance/items/properties/relation/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err56];
}
else {
vErrors.push(err56);
}
errors++;
}
}
if(data35.sourceId !== undefined){
let data37 = data35.sourceId;
if(typeof data37 === "string"){
if(data37.length < 1){
const err57 = {instancePath:instancePath+"/trustManifest/provenance/" + i5+"/sourceId",schemaPath:"#/$defs/trust-manifest/properties/provenance/items/properties/sourceId/minLength",keyword:"minLength",params:{limit: 1}};
if(vErrors === null){
vErrors = [err57];
}
else {
vErrors.push(err57);
}
errors++;
}
}
else {
const err58 = {instancePath:instancePath+"/trustManifest/provenance/" + i5+"/sourceId",schemaPath:"#/$defs/trust-manifest/properties/provenance/items/properties/sourceId/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err58];
}
else {
vErrors.push(err58);
}
errors++;
}
}
if(data35.sourceDigest !== undefined){
if(typeof data35.sourceDigest !== "string"){
const err59 = {instancePath:instancePath+"/trustManifest/provenance/" + i5+"/sourceDigest",schemaPath:"#/$defs/trust-manifest/properties/provenance/items/properties/sourceDigest/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err59];
}
else {
vErrors.push(err59);
}
errors++;
}
}
}
else {
const err60 = {instancePath:instancePath+"/trustManifest/provenance/" + i5,schemaPath:"#/$defs/trust-manifest/properties/provenance/items/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err60];
}
else {
vErrors.push(err60);
}
errors++;
}
}
}
else {
const err61 = {instancePath:instancePath+"/trustManifest/provenance",schemaPath:"#/$defs/trust-manifest/properties/provenance/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err61];
}
else {
vErrors.push(err61);
}
errors++;
}
}
}
else {
const err62 = {instancePath:instancePath+"/trustManifest",schemaPath:"#/$defs/trust-manifest/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err62];
}
else {
vErrors.push(err62);
}
errors++;
}
}
}
else {
const err63 = {instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}};
if(vErrors === null){
vErrors = [err63];
}
else {
vErrors.push(err63);
}
errors++;
}
validate21.errors = vErrors;
return errors === 0;
}
validate21.evaluated = Object.assign({"dynamicProps":false,"dynamicItems":false}, {props: Object.assign(Object.create(emptyObj0), {"@context":true,"@id":true,"identifier":true,"displayName":true,"type":true,"url":true,"data":true,"description":true,"version":true,"updatedAt":true,"representativeQueries":true,"capabilities":true,"tags":true,"metadata":true,"trustManifest":true})});


function validate20(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate20.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(!(validate21(data, {instancePath,parentData,parentDataProperty,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate21.errors : vErrors.concat(validate21.errors);
errors = vErrors.length;
}
const _errs0 = errors;
let valid0 = false;
let passing0 = null;
const _errs1 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.url === undefined){
const err0 = {instancePath,schemaPath:"#/oneOf/0/required",keyword:"required",params:{missingProperty: "url"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
var _valid0 = _errs1 === errors;
if(_valid0){
valid0 = true;
passing0 = 0;
}
const _errs2 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.data === undefined){
const err1 = {instancePath,schemaPath:"#/oneOf/1/required",keyword:"required",params:{missingProperty: "data"}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
var _valid0 = _errs2 === errors;
if(_valid0 && valid0){
valid0 = false;
passing0 = [passing0, 1];
}
else {
if(_valid0){
valid0 = true;
passing0 = 1;
}
}
if(!valid0){
const err2 = {instancePath,schemaPath:"#/oneOf",keyword:"oneOf",params:{passingSchemas: passing0}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
else {
errors = _errs0;
if(vErrors !== null){
if(_errs0){
vErrors.length = _errs0;
}
else {
vErrors = null;
}
}
}
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.identifier === undefined){
const err3 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "identifier"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
if(data.displayName === undefined){
const err4 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "displayName"}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
if(data.type === undefined){
const err5 = {instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: "type"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
validate20.errors = vErrors;
return errors === 0;
}
validate20.evaluated = Object.assign({"dynamicProps":false,"dynamicItems":false}, {props: Object.assign(Object.create(emptyObj0), {"@context":true,"@id":true,"identifier":true,"displayName":true,"type":true,"url":true,"data":true,"description":true,"version":true,"updatedAt":true,"representativeQueries":true,"capabilities":true,"tags":true,"metadata":true,"trustManifest":true})});

